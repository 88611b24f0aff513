import pytest

from refconsole.saves.listing import remember
from support.programs import play

GAME = (
    "add 3 hvy to red",
    "add mk3 to blue",
    "player zoe on red",
    "rename hvy1 Zoë's tank 戦",
    "fire hvy1 at ogre1.main roll 2",
    "undo",
    "fire hvy1 at ogre1.main roll 6",
    "fire hvy2-3 at ogre1.treads roll 4",
    "cancel",
    "fire hvy2-3 at ogre1.treads roll 5",
)


@pytest.fixture(scope="session")
def saved_bytes(tmp_path_factory):
    folder = tmp_path_factory.mktemp("played")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("REFCONSOLE_HOME", str(folder))
        play(folder / "game.json", *GAME)
    return (folder / "game.json").read_bytes()


@pytest.fixture
def saved(tmp_path, saved_bytes):
    """A session file with steps 0 to 6, of which 5 is abandoned, a discarded die and an open question."""
    path = tmp_path / "game.json"
    path.write_bytes(saved_bytes)
    remember(path)
    return path
