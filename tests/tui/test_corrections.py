"""Correcting a game in the console: the preview, the walk through each conflict, and a long correction."""

from support.console_driver import refereeing

GAME = (
    "add mk3 to red",
    "add 2 gev to blue",
    "fire ogre1.main at gev1 roll 1",
    "end",
    "fire gev1 at ogre1.treads roll 5",
    "ram gev1 at ogre1",
    "end",
)


async def test_each_conflict_is_offered_in_turn_and_settled_with_one_key():
    async with refereeing("ogre-blank", *GAME) as console:
        await console.type("amend 3 roll 2")
        assert "steps 5 and 6 will not fit" in console.prose("action")
        assert console.find("6×", "log")
        await console.type("\n")
        assert "3 WAITING" in console.text("heading")
        assert "Step 5 (fire gev1 at ogre1.treads roll 5) no longer fits" in console.prose("action")
        await console.click("force it", "action")
        assert "Step 6 (ram gev1 at ogre1) no longer fits" in console.prose("action")
        await console.type("1")
        assert (console.game["turn"], console.game["ogre1.treads"]) == (2, 43)
        assert "WAITING" not in console.text("heading")


async def test_a_conflict_can_be_edited_or_the_whole_correction_taken_back():
    async with refereeing("ogre-blank", *GAME, "amend 3 roll 2") as console:
        await console.click("edit it", "action")
        assert "amend 5 fire gev1 at ogre1.treads" in console.text("prompt")
        await console.press("escape")
        await console.click("cancel the correction", "action")
        assert (console.game["step"], console.game["unfinished"]) == (7, 0)


async def test_the_logs_menu_writes_each_correction():
    async with refereeing("ogre-blank", *GAME, "amend 3 roll 2") as console:
        for choice, line in [
            ("change its dice", "amend 8 roll"),
            ("delete", "delete 8"),
            ("insert", "insert 8"),
            ("skip all", "skip all"),
            ("continue", "continue force"),
        ]:
            await console.click("ogre1.main", "log")
            await console.type(f"{choice}\n")
            assert console.text("prompt").strip() == f"> {line}"


async def test_a_long_correction_finishes_before_the_keys_that_follow_it():
    async with refereeing("ogre-blank", "add hvy", *["note x"] * 450, "add gev") as console:
        await console.type("amend 2 note y\ndestroy gev1\n")
        await console.until("an X on gev1")
        assert (console.game["unfinished"], len(console.game.host.play.line)) == (0, 454)


async def test_a_long_correction_shows_its_progress_and_can_be_stopped(monkeypatch):
    monkeypatch.setattr("refconsole.tui.referee.correction_walk._PAUSE_SECONDS", 600)
    async with refereeing("ogre-blank", *["note x"] * 450) as console:
        await console.type("delete 1\n")
        assert console.find("249 to go")
        await console.type("note typed meanwhile\n")
        await console.press("escape")
        assert "the game is as it was" in console.prose("action")
        assert (console.game["unfinished"], console.game.host.play.line) == (0, list(range(451)))


async def test_a_pasted_correction_shows_its_progress_and_the_rest_of_the_paste_waits(monkeypatch):
    async with refereeing("ogre-blank", "add hvy", *["note x"] * 450, "add gev") as console:
        await console.paste("amend 2 note y\ndestroy gev1\n")
        await console.until("an X on gev1")
        assert (console.game["unfinished"], len(console.game.host.play.line)) == (0, 454)
        monkeypatch.setattr("refconsole.tui.referee.correction_walk._PAUSE_SECONDS", 600)
        await console.paste(f"delete {console.game.host.play.line[2]}\ndestroy hvy1\n")
        assert console.find(r"\d+ to go")
        await console.press("escape")
        assert (console.game["hvy1.status"], len(console.game.host.play.line)) == ("active", 454)


async def test_the_preview_is_of_the_line_as_it_stands():
    async with refereeing("ogre-blank", "add gev to red") as console:
        await console.type("move gev1 town sw")
        assert "moves into town" not in console.prose("action")
        await console.type("amp")
        assert "moves into town" not in console.prose("action")
