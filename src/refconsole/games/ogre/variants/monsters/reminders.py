"""Which of a monster's reminders bear on what it is doing.

Reminders are free text, in scenarios and in saved sessions too, so their words are all there is to go by.
"""

import re

from refconsole.games.ogre.model.hooks import Doing

_WORDS: dict[Doing, re.Pattern[str]] = {
    "attack": re.compile(r"\b(range|fir(e|ing)|shoot|shot|attack)", re.IGNORECASE),
    "move": re.compile(r"\b(mov(e|ing)|climb|glid|walk|overrun)", re.IGNORECASE),
}


def bears_on(reminder: str, doing: Doing) -> bool:
    """Whether to show a reminder now. One that mentions neither attacking nor moving is always shown."""
    topics = [topic for topic, words in _WORDS.items() if words.search(reminder)]
    return doing in topics or not topics
