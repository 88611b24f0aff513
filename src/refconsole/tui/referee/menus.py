"""The console's menus: actions, the palette, what can be done with a step, and help."""

from collections.abc import Callable
from functools import partial

from refconsole.commands.complete import answer_candidates
from refconsole.commands.help import command_help, commands_by_topic, help_on
from refconsole.engine.action import Action, Command
from refconsole.engine.model.shown import Reference
from refconsole.engine.text.words import capital
from refconsole.host.host import Host
from refconsole.play.step_names import describe_step
from refconsole.system.settings import DEFAULT_KEYS, Settings
from refconsole.tui.panes.pagers import reference_pager
from refconsole.tui.referee.action_pane_state import ActionPaneState
from refconsole.tui.referee.correction_walk import ways_to_go_on
from refconsole.tui.widgets.dialogs import Dialog
from refconsole.tui.widgets.keybar import key_name
from refconsole.tui.widgets.picker import Item, Menu

_SHORTCUTS = {
    "help": ("help", "Show help, starting with the command being typed"),
    "actions": ("form", "Pick an action, and fill in its form"),
    "roster": ("roster", "Filter the roster, and pick units for the action"),
    "log": ("log", "Search the log, and correct a step"),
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


def needs_form(command: type[Command]) -> bool:
    """Whether picking it from a menu opens its form, instead of doing it at once."""
    parameters = command.parameters()
    return any(each.required or each.type.usual for each in parameters)


def command_menu(
    host: Host,
    start: Callable[[type[Command]], object],
    answer: Callable[[str], object],
    *,
    everything: bool,
) -> Dialog:
    """The actions, those that apply now first; or the answers, while a question is open."""
    if question := host.question:
        answers = [(each.word, each.note) for each in answer_candidates(question)]
        answers += [("back", "Take one die or choice back"), ("cancel", "Drop the action")]
        return Menu("Answers", [Item(word, note, partial(answer, word)) for word, note in answers])
    items = []
    for topic, commands in commands_by_topic(host.vocabulary.offered(host.state)):
        for command in commands:
            if everything or issubclass(command, Action):
                applies = command.applies(host.state)
                section = topic if applies else "Not now, unless forced"
                items.append(
                    Item(command.verb, command.summary(), partial(start, command), section, not applies)
                )
    return Menu("Palette" if everything else "Actions", sorted(items, key=lambda item: item.muted))


def step_menu(
    host: Host,
    step: int,
    write: Callable[[str], object],
    show: Callable[[int], object],
    replay: Callable[[int], object],
    unfold: Callable[[int], object],
    copy: Callable[[int], object],
) -> Dialog:
    """Offer what can be done with a step. A correction is put on the command line to preview, and not run."""
    entry = host.record.entries[step]
    lines = [
        (step != host.record.head, "undo to here", "Take back every step after it", f"undo to {step}"),
        (step, "amend", "Correct it, and keep what followed", f"amend {step} {entry.command}"),
        (step and entry.answers, "change its dice", "Keep the command", f"amend {step} roll "),
        (step, "delete", "Take it out, and keep what followed", f"delete {step}"),
        (True, "comment", "Write on it, for the replay and the report", f"comment {step} "),
        (True, "insert after it", "Put in a step that was forgotten", f"insert {step} "),
        *(
            (True, way.line, f"The waiting step: {way.caption}", way.line)
            for way in ways_to_go_on(host)
            if not way.is_to_edit
        ),
    ]
    items = [
        Item("show", "See it among the steps round it", partial(show, step)),
        *(
            Item(name, note, partial(write, line))
            for applies, name, note, line in lines
            if applies and not host.joined_as
        ),
        Item("replay", "See the board as it stood", partial(replay, step)),
        Item("in full", "Every sentence, with each player's points", partial(unfold, step)),
        Item("copy", "Put it on the clipboard", partial(copy, step)),
    ]
    return Menu(capital(describe_step(entry)), items)


def key_reference(settings: Settings) -> Reference:
    rows = tuple((key_name(settings.key(name)), *_SHORTCUTS[name]) for name in DEFAULT_KEYS)
    notes = (
        "On the command line: Tab completes, Up and Down recall, Esc clears, PgUp and PgDn scroll the log.",
        "In a form: Up and Down choose, Space ticks (again for one more of a part), Enter goes on, Tab"
        " visits every field. Typing narrows the list.",
    )
    return Reference(topic="keys", title="Keys", header=("Key", "Or type", "Does"), rows=rows, notes=notes)


def help_box(host: Host, pane_state: ActionPaneState, settings: Settings) -> Dialog:
    about_draft = [command_help(pane_state.draft.command)] if pane_state.draft else []
    now = [Reference(topic="now", title="Now", notes=notes)] if (notes := pane_state.in_full()) else []
    about_dice = help_on("dice", host.state, host.vocabulary) if host.question else []
    general = help_on("", host.state, host.vocabulary)
    return reference_pager([*about_draft, *now, *about_dice, key_reference(settings), *general])
