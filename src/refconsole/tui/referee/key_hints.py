"""What the console suggests: what is due, and a bottom line of completions, dice or keys."""

from collections.abc import Callable, Sequence
from functools import partial

from refconsole.commands.complete import answer_candidates
from refconsole.engine.parameter import Candidate
from refconsole.engine.text.words import capital, counted
from refconsole.host.host import Host
from refconsole.play.view import GameView
from refconsole.system.settings import DEFAULT_KEYS, Settings
from refconsole.tui.panes.board import BoardView
from refconsole.tui.panes.log import LogView
from refconsole.tui.panes.roster import RosterView
from refconsole.tui.referee.command_input import CommandInput
from refconsole.tui.widgets.keybar import hint_line, key_name
from refconsole.tui.widgets.lines import Line, Span, flowed
from refconsole.tui.widgets.pane import PaneContent

_MOST_SHOWN = 12
_STEPS_WITH_A_TIP = 4
_SHORTCUTS = "help actions undo redo next palette quit roster log status form replay"
"""In the order of their hints, of which the last are left out of a narrow screen."""


def usable_keys(host: Host, settings: Settings) -> dict[str, str]:
    """The key of each shortcut that this terminal can use now."""
    barred, passing = {each.verb for each in host.vocabulary.barred}, host.record.game.turns.passing
    if not passing or passing.verb in barred:
        barred.add("next")
    if not (host.joined_as and host.view.viewer.is_referee):
        barred.add("hold")
    return {name: key for name in DEFAULT_KEYS if name not in barred and (key := settings.key(name))}


def what_is_due(host: Host, game_view: GameView, settings: Settings, to_move: str) -> list[Span]:
    if waiting := host.record.waiting_steps:
        fits = f"{capital(host.record.entries[waiting[0]].name)} is next to be done again."
        wait = f"Move no pieces yet: {counted(len(waiting), 'step')} still to check."
        return [Span(str(host.previewer.conflict() or fits), "warn"), Span(wait, "strong")]
    result, is_referee = game_view.state.result, game_view.viewer.is_referee
    due = [Span(to_move, "bad")] if to_move else []
    if result:
        advice = "Type score to read it out" + (", or report to write it up." if is_referee else ".")
        due += [Span(f"{capital(result)}.", "strong"), Span(advice, "dim")]
    due += [Span(reminder, "warn") for reminder in game_view.reminders]
    if game_view.heading.advice and is_referee and not game_view.reminders:
        due.append(Span(game_view.heading.advice, "dim" if result else "warn"))
    if not due or game_view.step < _STEPS_WITH_A_TIP:
        key = key_name(settings.key("actions"))
        due.append(Span(f"Type a command, click units in the roster, or press {key} for the forms.", "dim"))
    return [*(Span(each, "accent") for each in host.awaited), *due]


class KeyHints(PaneContent):
    def __init__(self, host: Host, command_input: CommandInput, press: Callable[[str], object]) -> None:
        self.settings = Settings()
        self.pane: RosterView | BoardView | LogView | None = None
        """The pane that has keyboard focus, or None if the command line has it."""
        self._host, self._command_input, self._press = host, command_input, press

    def lines(self, width: int, height: int) -> Sequence[Line]:
        command_input, question = self._command_input, self._host.question
        if self.pane:
            return [hint_line([*self.pane.keys, ("escape", "command line")], self._press, width)]
        if command_input.form:
            return [hint_line(command_input.form.keys(), self._press, width)]
        if question:
            words = [each.word for each in answer_candidates(question) if question.dice]
            pieces = [
                [Span(word, "accent", partial(command_input.run, word))]
                for word in (*words, "back", "cancel")
            ]
            lead = "Type or click:" if question.dice else "Press a number, type the word, or:"
            return flowed([[Span(f" {lead}", "dim")], *pieces], width, "  " if len(pieces) < 12 else " ")[:1]
        found, chosen = command_input.prompt.completions() if command_input.prompt.text else ([], -1)
        if found:
            return [self._completions(found, chosen, width)]
        keys = usable_keys(self._host, self.settings)
        shortcuts = [(keys[name], name) for name in _SHORTCUTS.split() if name in keys]
        return [hint_line(shortcuts, self._press, width)]

    def _completions(self, found: Sequence[Candidate], chosen: int, width: int) -> Line:
        first = max(0, chosen - 3)
        pieces = [
            [Span(each.word, "selected" if index == chosen else "dim", partial(self._put, each.word))]
            for index, each in enumerate(found[first : first + _MOST_SHOWN], first)
        ]
        line = flowed([[Span(" Tab", "accent")], *pieces], width - 6)[0]
        hidden = len(found) - len(line) // 2
        note = found[0].note if len(found) == 1 else f"+{hidden}" if hidden else ""
        return [*line, Span(f"  {note}", "dim")]

    def _put(self, word: str) -> None:
        self._command_input.prompt.put_word(f"{word} ")
