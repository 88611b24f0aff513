"""Writes the manual's references from the code and the data. Run it with `make docs`."""

from collections.abc import Iterable
from pathlib import Path

from attrs import evolve

from refconsole.cli.games import GAMES
from refconsole.commands.help import DICE, TYPING, command_help, commands_by_topic, fact_list, option_list
from refconsole.commands.parse import usage
from refconsole.commands.vocabulary import Vocabulary
from refconsole.engine.action import Command
from refconsole.engine.board.state import State
from refconsole.engine.model.shown import Reference
from refconsole.engine.text.words import listed
from refconsole.play.new_game import new_record
from refconsole.play.play import Play
from refconsole.scenario.loading import load_scenario
from refconsole.system.settings import DEFAULT_KEYS
from refconsole.tui.referee.console_commands import CONSOLE_COMMANDS
from refconsole.tui.referee.requests import key_reference
from refconsole.tui.replay.screen import KEYS

FOLDER = Path(__file__).parent / "reference"
NOTICE = "<!-- Written by docs/generate.py from the code and data. Run `make docs` instead of editing it. -->"
PROMISE = (
    "Besides whole words, two short forms will always work: `f` (fire) and `.m` (main)."
    " Another prefix may become ambiguous as words are added, so write whole words in scripts."
)


def every_option(state):
    """With its default, where the help has only those in use, with their values."""
    rows = tuple(
        (each.name, each.default, listed(each.values, "or"), each.help) for each in state.game.options
    )
    return evolve(option_list(state), header=("Option", "Default", "Takes", "Meaning"), rows=rows)


def pages() -> dict[str, str]:
    """Each page's text, by file name."""
    states = [blank_state(name) for name in GAMES]
    vocabularies = [Vocabulary(state.game, CONSOLE_COMMANDS) for state in states]
    shared = set.intersection(*map(set, vocabularies))
    own_pages = ", ".join(f"[{state.game.title}]({state.game.name}-commands.md)" for state in states)
    found = {
        "commands.md": page(
            "Commands in every game",
            [f"Each game has its own too: {own_pages}.", section(TYPING), PROMISE, section(DICE)],
            command_sections(vocabularies[0], shared),
        ),
        "keys.md": page("Keys", [section(key_reference(DEFAULT_KEYS)), section(KEYS)]),
    }
    for state, vocabulary in zip(states, vocabularies, strict=True):
        game = state.game
        found[f"{game.name}-commands.md"] = page(
            f"{game.title}: commands",
            ["These come on top of [the commands of every game](commands.md)."],
            command_sections(vocabulary, set(vocabulary) - shared),
            [section(fact_list(state)), section(every_option(state))],
        )
        found[f"{game.name}-tables.md"] = page(f"{game.title}: tables", map(section, game.references(state)))
    return found


def blank_state(game: str) -> State:
    loaded = load_scenario(f"{game}-blank", GAMES)
    return Play(new_record(loaded.game, loaded.scenario, loaded.rules)).state


def page(title: str, *parts: Iterable[str]) -> str:
    return "\n\n".join([NOTICE, f"# {title}", *(block for part in parts for block in part)]) + "\n"


def command_sections(vocabulary: Vocabulary, wanted: set[type[Command]]) -> list[str]:
    blocks = []
    for topic, commands in commands_by_topic(vocabulary):
        if chosen := [command for command in commands if command in wanted]:
            blocks += [f"## {topic}", *map(command_entry, chosen)]
    return blocks


def command_entry(command: type[Command]) -> str:
    notes = [
        f"{name}: `{text}`" if name in ("Example", "Short form") else note
        for note in command_help(command).notes
        for name, _, text in [note.partition(": ")]
    ]
    return "\n\n".join([f"### `{usage(command)}`", *notes])


def section(reference: Reference) -> str:
    blocks = [f"## {reference.title}"]
    if reference.rows:
        header = reference.header or ("",) * len(reference.rows[0])
        rows = [header, ("---",) * len(header), *reference.rows]
        blocks.append("\n".join(f"| {' | '.join(map(cell, row))} |" for row in rows))
    if reference.notes:
        blocks.append("\n".join(f"- {cell(note)}" for note in reference.notes))
    return "\n\n".join(blocks)


def cell(text: str) -> str:
    return text.replace("|", r"\|").replace("*", r"\*")


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for name, text in pages().items():
        (FOLDER / name).write_text(text, encoding="utf-8", newline="\n")
