"""The console's own commands, its help, and its menus of actions and of what can be done with a step."""

from collections.abc import Callable, Mapping
from functools import partial

from refconsole.commands import session_commands
from refconsole.commands.complete import answer_candidates
from refconsole.commands.help import DICE, command_help, commands_by_topic, help_on
from refconsole.engine.action import Action, Command
from refconsole.engine.model.shown import Reference
from refconsole.engine.refusal import Refusal
from refconsole.engine.text.words import capital
from refconsole.host.config_file import save_theme
from refconsole.host.host import Host
from refconsole.system.settings import THEME_NAMES
from refconsole.tui.panes.log_entries import as_text
from refconsole.tui.panes.pagers import reference_pager, results_text
from refconsole.tui.panes.screen import BoardScreen
from refconsole.tui.referee import console_commands
from refconsole.tui.referee.command_input import TO_EDIT, CommandInput
from refconsole.tui.widgets.keybar import key_name
from refconsole.tui.widgets.picker import Item, Menu
from refconsole.tui.widgets.screen import KeyScreen

_SHORTCUTS = {
    "help": ("help", "Show help, starting with the command being typed"),
    "actions": ("form", "Pick an action, and fill in its form"),
    "roster": ("roster", "Filter the roster, and pick units for the action"),
    "log": ("log", "Search the log, where the referee corrects steps"),
    "status": ("status", "Show the status board on the whole screen"),
    "form": ("VERB", "Open the form for what is typed so far"),
    "undo": ("undo", "Take back a step"),
    "redo": ("redo", "Bring back a step that was undone"),
    "next": ("next", "Move the game on"),
    "approve": ("approve", "Let the oldest declaration from a phone happen"),
    "reject": ("reject", "Send the oldest declaration back to its player"),
    "palette": ("palette", "List every command"),
    "replay": ("replay", "Step through this game"),
    "theme": ("theme", "Switch to the next colour theme"),
    "hold": ("", "At a joined terminal, take over a game that has lost its console"),
    "quit": ("quit", "Leave; the game is saved"),
}


def key_reference(keys: Mapping[str, str]) -> Reference:
    """`keys` has the key of each shortcut to list."""
    rows = tuple((key_name(key), *_SHORTCUTS[name]) for name, key in keys.items())
    notes = (
        "On the command line: Tab completes, Up and Down recall, Esc clears, PgUp and PgDn scroll the log.",
        "In a form: Up and Down choose, Space ticks (again for one more of a part), Enter goes on, Tab"
        " visits every field. Typing narrows the list.",
    )
    return Reference(topic="keys", title="Keys", header=("Key", "Or type", "Does"), rows=rows, notes=notes)


class Requests:
    def __init__(
        self,
        screen: BoardScreen,
        host: Host,
        command_input: CommandInput,
        console: Callable[[Host], KeyScreen],
    ) -> None:
        """`console` makes the screen for a game that branches from this one."""
        self._screen, self._host, self._command_input, self._console = screen, host, command_input, console

    def open_help(self, now: tuple[str, ...], keys: Mapping[str, str]) -> None:
        """`now` is all that the action pane has to say."""
        host, draft = self._host, self._command_input.draft
        pages = [command_help(draft.command)] if draft else []
        pages += [Reference(topic="now", title="Now", notes=now)] if now else []
        pages += [DICE] if host.question else []
        pages += [key_reference(keys), *help_on("", host.state, host.vocabulary)]
        self._screen.open(reference_pager(pages))

    def open_menu(self, *, everything: bool) -> None:
        """The actions, those that apply now first; or the answers, while a question is open."""
        host = self._host
        if host.question:
            answers = [(each.word, each.note) for each in answer_candidates(host.question)]
            answers += [("back", "Take one die or choice back"), ("cancel", "Drop the action")]
            items = [Item(word, note, partial(self._command_input.run, word)) for word, note in answers]
            self._screen.open(Menu("Answers", items))
            return
        items = []
        for topic, commands in commands_by_topic(host.vocabulary.offered(host.state)):
            for each in commands:
                if everything or issubclass(each, Action):
                    applies = each.applies(host.state)
                    section = topic if applies else "Not now, unless forced"
                    items.append(
                        Item(each.verb, each.summary(), partial(self._start, each), section, not applies)
                    )
        items.sort(key=lambda item: item.muted)
        self._screen.open(Menu("Palette" if everything else "Actions", items))

    def open_step_menu(self, step: int) -> None:
        """What can be done with a step. A correction is put on the command line to preview, and not run."""
        host, entry = self._host, self._host.record.entries[step]
        ways = [way for way in self._command_input.ways if not way[0].endswith(TO_EDIT)]
        lines = [
            (step != host.record.head, "undo to here", "Take back every step after it", f"undo to {step}"),
            (step, "amend", "Correct it, and keep what followed", f"amend {step} {entry.command}"),
            (step and entry.answers, "change its dice", "Keep the command", f"amend {step} roll "),
            (step, "delete", "Take it out, and keep what followed", f"delete {step}"),
            (True, "comment", "Write on it, for the replay and the report", f"comment {step} "),
            (True, "insert after it", "Put in a step that was forgotten", f"insert {step} "),
            *((True, line, f"The waiting step: {caption}", line) for line, caption in ways),
        ]
        unfold = self._screen.combat_log.unfold
        items = [
            Item("show", "See it among the steps round it", partial(self._show_step, step)),
            *(
                Item(name, note, partial(self._command_input.write, line))
                for applies, name, note, line in lines
                if applies and not host.joined_as
            ),
            Item("replay", "See the board as it stood", partial(self._replay, step)),
            Item("in full", "Every sentence, with each player's points", partial(unfold, step)),
            Item("copy", "Put it on the clipboard", partial(self._copy_step, step)),
        ]
        self._screen.open(Menu(capital(entry.name), items))

    def _replay(self, step: int) -> None:
        from refconsole.tui.replay.screen import ReplayScreen

        host = self._host
        self._screen.show(ReplayScreen(host.record, host.play.timeline, step, host=host), self._try_out)

    def obey(self, command: Command) -> None:
        screen = self._screen
        match command:
            case session_commands.Quit():
                screen.request_quit()
            case session_commands.Status(unit=label):
                screen.board.pin(label or screen.board.selected or "")
                screen.focus_on(screen.board)
            case console_commands.OpenForm(action=str(verb)):
                if (action := self._host.vocabulary.find(verb)) in self._host.vocabulary.barred:
                    raise Refusal(f"This terminal cannot use {verb} now.")
                self._command_input.open_form(action)
            case console_commands.OpenForm() | console_commands.OpenPalette():
                self.open_menu(everything=isinstance(command, console_commands.OpenPalette))
            case console_commands.FocusRoster():
                screen.focus_on(screen.roster)
                screen.roster.set_filter(command.filter)
            case console_commands.FocusLog():
                screen.focus_on(screen.combat_log)
                screen.combat_log.set_search(command.search)
            case console_commands.OpenReplay(turn=int(turn)):
                from refconsole.play.replay import start_of_turn

                self._replay(start_of_turn(self._host.play, turn))
            case console_commands.OpenReplay(step=step):
                self._replay(self._host.record.head if step is None else step)
            case console_commands.CopyScore():
                screen.app.copy_to_clipboard(results_text(screen.game_view))
                self._command_input.say("The standings are sent to your terminal's clipboard.")
            case console_commands.SetTheme():
                following = THEME_NAMES[(THEME_NAMES.index(screen.app.theme) + 1) % len(THEME_NAMES)]
                screen.app.theme = command.name or following
                if screen.game_view.viewer.is_referee:
                    save_theme(screen.app.theme)

    def _start(self, command: type[Command]) -> None:
        self._screen.focus_on(None)
        if any(each.required or each.type.usual for each in command.parameters()):
            self._command_input.open_form(command)
        else:
            self._command_input.run(command.verb)

    def _show_step(self, step: int) -> None:
        self._screen.focus_on(self._screen.combat_log)
        self._screen.combat_log.show(step)

    def _copy_step(self, step: int) -> None:
        screen = self._screen
        screen.focus_on(None)
        screen.app.copy_to_clipboard(as_text(screen.game_view, screen.game_view.digest(step)))
        self._command_input.say(f"Step {step} was sent to your terminal's clipboard.")

    def _try_out(self, what_if: Host | None) -> None:
        if what_if:
            what_if.opening_notice += " Type quit to return to the real game, which stays open."
            self._screen.show(
                self._console(what_if), lambda _: self._command_input.say("The what-if is closed.")
            )
