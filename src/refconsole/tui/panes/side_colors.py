"""Writing each label, side and player in its side's colour."""

import re
from collections.abc import Iterable
from functools import cached_property, lru_cache

from refconsole.engine.text.label_lists import labels_in
from refconsole.engine.text.names import folded
from refconsole.engine.views.roster import side_colors
from refconsole.play.view import GameView
from refconsole.tui.widgets.lines import Span

_WORD = re.compile(r"(\w+(?:-\w+)*)")


class SideColors:
    def __init__(self, game_view: GameView) -> None:
        self._state = state = game_view.state
        self._of_party = side_colors(state)
        self._of_party |= {player: self._of_party[side] for player, side in state.players.items()}

    @cached_property
    def all_roles(self) -> object:
        """While this stays equal, so does the colour of every word."""
        return self._of_party, {label: thing.side for label, thing in self._state.on_roster.items()}

    def role(self, word: str, otherwise: str = "plain") -> str:
        """Return the text role that colours a label, a side, a team or a player."""
        thing = self._state.on_roster.get(word)
        return self._of_party.get((thing and thing.side) or word, otherwise)

    def painted(self, line: Iterable[Span]) -> list[Span]:
        """The same text, with each label and range of labels in its colour."""
        spans = []
        for span in line:
            start = 0
            for word in _WORD.finditer(span.text):
                if role := self._role_of_labels(folded(word[0])):
                    before = span._replace(text=span.text[start : word.start()])
                    spans += [before, Span(word[0], role, span.click)]
                    start = word.end()
            spans.append(span._replace(text=span.text[start:]) if start else span)
        return spans

    def _role_of_labels(self, word: str) -> str:
        """A range that spans two sides has neither's colour."""
        used = self._state.used_labels
        labels = [word] if word in used else labels_in(word, used) if "-" in word else ()
        roles = {self.role(label, "") for label in labels}
        return roles.pop() if len(roles) == 1 else ""


@lru_cache(maxsize=1)
def colors_of(game_view: GameView) -> SideColors:
    return SideColors(game_view)
