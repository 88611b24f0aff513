"""Reading a document as a browser or a spreadsheet would."""

from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt

from refconsole.scenario.loading import list_samples

NASTY = "<img src=x onerror=a()>|**b** [c](d) &lt; {{7*7}} \"'`e`"
MARKDOWN = MarkdownIt("gfm-like")


class Markup(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += "" if self.cdata_elem == "script" else data

    @property
    def shape(self):
        return [(tag, sorted(attributes)) for tag, attributes in self.tags]


def by_name(rows, *columns):
    return {row["name"]: tuple(row[column] for column in columns) for row in rows}


def one_sample_of_each_game():
    """The recorded games, of which `make test` takes two."""
    return [
        pytest.param(
            each, id=each.name, marks=[] if each.name in ("ambush", "siege") else [pytest.mark.sweep]
        )
        for each in list_samples()
    ]
