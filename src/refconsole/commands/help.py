"""The text of `help` is made here, from the commands' docstrings and the game's own reference pages."""

from collections.abc import Iterable

from refconsole.commands.parse import usage
from refconsole.commands.session_commands import GENERAL_TOPICS, topics_in_use
from refconsole.commands.vocabulary import Vocabulary
from refconsole.engine.action import Command
from refconsole.engine.board.state import State
from refconsole.engine.fact import Fact
from refconsole.engine.model.shown import Reference
from refconsole.engine.parameters.facts import all_facts
from refconsole.engine.refusal import Refusal
from refconsole.engine.rules.victory import victory_terms
from refconsole.engine.text.label_lists import list_labels
from refconsole.engine.text.words import joined, listed, match_word, paragraphs
from refconsole.engine.views.briefing import arrival_lines, private_briefings, table_pages
from refconsole.engine.views.reminders import reminders
from refconsole.engine.views.roster import row_of
from refconsole.engine.views.score import objective_lines

TYPING = Reference(
    topic="typing",
    title="Typing a command",
    notes=(
        "VERB ACTORS [at TARGET] [CLAUSES] [roll ANSWERS] [force]",
        "A command gives the action, the units that act, the target and the dice, in that order. You may "
        "leave out at: the unit named last is then the target. You may leave out roll: numbers at the end "
        "then count as dice.",
        "A unit is named by its label in the roster. Capitals make no difference. You may shorten any verb, "
        "part or label as long as only one thing fits, but a label must keep its number.",
        "Separate units with spaces, commas, a + or the word and. LABEL1-3 names those of the three that are "
        "still in play. LABEL1,2,3 also names three units, except at the end of a line, where numbers are "
        "dice or amounts.",
        "LABEL.PART names a part of a unit, and LABEL.PART*2 names two of that part.",
        "A command that is refused changes nothing. If it is only against the rules, add force: it then goes "
        "through, and the log says that it was forced.",
    ),
)
DICE = Reference(
    topic="dice",
    title="Giving dice and choices",
    header=("Type", "Means"),
    rows=(
        ("4", "The face that one die shows, before any bonus such as +1"),
        ("=11", "The total of the roll. A first number too high for one die is also a total"),
        ("LABEL=6", "The die for that one unit, when several units roll at once"),
        ("?", "The console rolls the rest of this roll"),
        ("??", "The console rolls everything up to the next choice"),
        ("back", "Takes back the last die or choice"),
        ("cancel", "Drops the whole action"),
    ),
    notes=(
        "Give dice and choices after the command on its line, or on later lines as the console asks.",
        "To have the console roll every die that you do not give, type option dice console.",
    ),
)


_VERB_OF = {"facts": "set", "options": "option"}
"""The topics that are only about one command."""


def help_on(subject: str, state: State, vocabulary: Vocabulary) -> list[Reference]:
    """Raises `Refusal` for a subject that there is no help on."""
    barred = {command.verb for command in vocabulary.barred}
    if not subject:
        topics = tuple(each for each in topics_in_use(state).items() if _VERB_OF.get(each[0]) not in barred)
        listing = Reference(topic="", title="Topics: help TOPIC, or help COMMAND", rows=topics)
        return [listing, *command_list(vocabulary.offered(state))]
    commands = {command.verb: command for command in vocabulary}
    references = {each.topic: each for each in state.game.references(state)}
    known = dict.fromkeys((*GENERAL_TOPICS, *references, *commands))
    word = match_word(state.game.synonyms.value(subject, known), known, "help on")
    if (verb := _VERB_OF.get(word, word)) in barred and word not in references:
        raise Refusal(f"This terminal cannot use {verb} now.", cure="help commands lists what it can.")
    general = {
        "now": [present(state)],
        "briefing": [briefing(state)],
        "objectives": [objective_list(state)],
        "arrivals": [arrival_list(state)],
        "tables": list(table_pages(state))
        or [Reference(topic="tables", title="Tables", notes=("The scenario has none.",))],
        "commands": command_list(vocabulary.offered(state)),
        "typing": [TYPING, synonym_list(state)],
        "dice": [DICE],
        "facts": [fact_list(state)],
        "options": [option_list(state)],
    }
    about_command = [command_help(commands[word])] if word in commands.keys() - barred else []
    return [*about_command, *general.get(word, []), *([references[word]] if word in references else [])]


def synonym_list(state: State) -> Reference:
    rows = tuple((meant, ", ".join(words)) for meant, words in state.game.synonyms.words.items())
    return Reference(topic="typing", title="Other words", header=("For", "You may type"), rows=rows)


def present(state: State) -> Reference:
    heading = state.game.views.heading(state)
    ready = list_labels(label for label in state.units if row_of(state, label).tone == "ready")
    notes = [f"Ready: {ready}." if ready else "Nobody is ready to act.", *reminders(state)]
    title = joined(heading.turn, heading.actor, heading.phase)
    return Reference(topic="now", title=title, notes=tuple(f"- {note}" for note in notes))


def briefing(state: State) -> Reference:
    scenario = state.scenario
    terms = paragraphs(victory_terms(state)) or [
        "Type finish to call time: the side with the most points wins."
    ]
    notes = (*paragraphs(scenario.briefing), f"Victory: {terms[0]}", *terms[1:])
    if state.scenario.objectives or any(private_briefings(state)):
        notes += ("help objectives lists what scores, and each private briefing.",)
    return Reference(topic="briefing", title=state.title, notes=notes)


def objective_list(state: State) -> Reference:
    notes = [f"- {line}" for line in objective_lines(state)] or ["The scenario has none."]
    notes += (f"Only for {name}: {' '.join(text.split())}" for name, text in private_briefings(state))
    return Reference(topic="objectives", title="Objectives", notes=tuple(notes))


def arrival_list(state: State) -> Reference:
    notes = tuple(f"- {line}" for line in arrival_lines(state)) or ("Nobody is still to come.",)
    return Reference(topic="arrivals", title="Still to come", notes=notes)


def command_help(command: type[Command]) -> Reference:
    notes = paragraphs(command.explanation())
    if command.example:
        notes.append(f"Example: {command.example}")
    return Reference(topic=command.verb, title=usage(command), notes=tuple(notes))


def commands_by_topic(vocabulary: Iterable[type[Command]]) -> list[tuple[str, list[type[Command]]]]:
    by_topic: dict[str, list[type[Command]]] = {}
    for command in vocabulary:
        by_topic.setdefault(command.topic, []).append(command)
    return list(by_topic.items())


def command_list(vocabulary: Iterable[type[Command]]) -> list[Reference]:
    return [
        Reference(topic="commands", title=topic, rows=tuple((each.verb, each.summary()) for each in commands))
        for topic, commands in commands_by_topic(vocabulary)
    ]


def fact_list(state: State) -> Reference:
    in_use = state.game.in_use(state)
    idle = set(state.game.facts).difference(in_use.facts, in_use.drawn_facts)
    rows = tuple((fact.name, _takes(fact), fact.help) for fact in all_facts(state) if fact not in idle)
    return Reference(
        topic="facts",
        title="Facts: set LABEL.FACT VALUE, or add TYPE with FACT VALUE",
        header=("Fact", "Takes", "Meaning"),
        rows=rows,
    )


def _takes(fact: Fact[State]) -> str:
    kinds = {"number": "a number", "flag": "true or false", "dice": "dice", "text": "text"}
    return kinds[fact.values] if isinstance(fact.values, str) else listed(fact.values, "or")


def option_list(state: State) -> Reference:
    rows = tuple(
        (each.name, state.option(each.name), listed(each.values, "or"), each.help)
        for each in state.game.options_in_use(state)
    )
    return Reference(
        topic="options",
        title="Options: option NAME VALUE",
        header=("Option", "Now", "Takes", "Meaning"),
        rows=rows,
    )
