import pytest

from boards import ogre_board, skirmish_board
from refconsole.commands.parse import parse


@pytest.fixture
def ogre():
    return ogre_board()


@pytest.fixture
def skirmish():
    return skirmish_board()


@pytest.fixture
def spelled():
    """`spelled(referee, line)` is the line in whole words, as the journal would keep it, with its answers."""

    def spell(referee, line):
        order = parse(line, referee.session.state, referee.session.vocabulary)
        return " ".join([str(order), *(["roll", *order.answers] if order.answers else [])])

    return spell
