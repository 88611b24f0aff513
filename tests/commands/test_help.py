"""What `help` tells a referee is complete, and works when it is typed."""

import pytest

from refconsole.commands.help import help_on
from support.game_driver import GameDriver


@pytest.mark.parametrize(
    ("scenario", "attack"), [("siege", "fire hvy1 at hvy5"), ("ambush", "shoot kaylia at merc1")]
)
def test_help_on_typing_lists_the_other_words_for_roll(scenario, attack, spelled):
    referee = GameDriver(scenario)
    pages = help_on("typing", referee.host.state, referee.host.vocabulary)
    words = dict(row for page in pages for row in page.rows)["roll"].split(", ")
    assert words == ["rolled", "rolling", "rolls"]
    for word in words:
        assert spelled(referee, f"{attack} {word} 4") == f"{attack} roll 4"
