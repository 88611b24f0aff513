"""Serving the players' pages from the console."""

from functools import partial

from refconsole.cli.games import GAMES
from refconsole.host.phones.page_server import PageServer
from refconsole.host.sessions import open_session
from refconsole.system.qr_code import qr_lines
from refconsole.tui.referee.screen import RefereeScreen
from support.console_driver import console_at
from support.programs import play


async def test_the_rooms_link_and_its_whole_qr_code_fit_the_small_screen(tmp_path, monkeypatch):
    monkeypatch.setattr(PageServer, "start", partial(PageServer.start, address="127.0.0.1"))
    play(tmp_path / "game.json", "add hvy to red")
    async with console_at(RefereeScreen(open_session(tmp_path / "game.json", GAMES))) as console:
        await console.type("serve lan\n")
        _, link, *code = (line[2:-1].rstrip() for line in console.text("dialog").splitlines()[:-1])
        assert link.startswith("http://127.0.0.1:")
        assert code == [line.rstrip() for line in qr_lines(link, ascii_only=False)]
        await console.type("serve off\n")
        assert "no longer served" in console.prose("action")
