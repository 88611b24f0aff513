"""Writing sheets and reports for the console and line mode, whose own layers cannot import that code."""

from refconsole.commands.session_commands import WriteDocument
from refconsole.host.host import Host


def write_document(host: Host, command: WriteDocument) -> str:
    # The templates are slow to load, and most sessions never need them.
    from refconsole.web import documents

    return documents.write_document(host, command)
