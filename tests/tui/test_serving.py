"""Serving the players' pages from the console."""

from functools import partial

from programs import play
from refconsole.cli.games import GAMES
from refconsole.session.files import open_session
from refconsole.session.serving import PageServer, qr_lines
from refconsole.tui.referee.screen import RefereeScreen
from seat import seated


async def test_the_rooms_link_and_its_whole_qr_code_fit_the_small_screen(tmp_path, monkeypatch):
    monkeypatch.setattr(PageServer, "start", partial(PageServer.start, address="127.0.0.1"))
    play(tmp_path / "game.json", "add hvy to red")
    async with seated(RefereeScreen(open_session(tmp_path / "game.json", GAMES))) as seat:
        await seat.type("serve lan\n")
        _, link, *code = (line[2:-1].rstrip() for line in seat.text("dialog").splitlines()[:-1])
        assert link.startswith("http://127.0.0.1:")
        assert code == [line.rstrip() for line in qr_lines(link, ascii_only=False)]
        await seat.type("serve off\n")
        assert "no longer served" in seat.prose("action")
