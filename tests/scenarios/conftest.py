import pytest

from refconsole.cli.games import GAMES
from refconsole.store.faults import FileFaults
from refconsole.store.force_lists import read_force_list
from refconsole.store.scenarios import blank_scenario, load_scenario, rehearse_file


@pytest.fixture
def write(tmp_path):
    def write(content, name="scenario.toml"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def load(write):
    return lambda content: load_scenario(str(write(content)), GAMES)


@pytest.fixture
def faults(load):
    """The faults of a scenario, each as `LINE: FIELD: reason`."""

    def faults(content):
        with pytest.raises(FileFaults) as caught:
            load(content)
        return [f"{fault.line}: {fault}" for fault in caught.value.faults]

    return faults


@pytest.fixture(scope="session")
def blanks():
    return {game: rehearse_file(blank_scenario(game), GAMES) for game in GAMES}


@pytest.fixture
def read_list(write, blanks):
    return lambda content, game="ogre": read_force_list(write(content, "list.csv"), blanks[game])
