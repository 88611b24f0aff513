"""Every line that a refusal offers would be accepted, and a question never leads to a change."""

import re
from random import Random

import pytest

from refconsole.commands.parse import parse
from refconsole.engine.action import Action
from support.boards import ogre_board, skirmish_board
from support.sweeps import first_of

BOARDS = {
    "ogre": lambda: ogre_board(
        *(
            "add mine",
            "add marker",
            "add hvy to blue",
            "add mk1 to blue",
            "add inf to red",
            "player ann on red",
        ),
        *("fire hvy1 at gev1 roll 6", "destroy ogre3.main", "set ogre3.ap 0", "set ogre3.treads 0"),
        *("destroy inf1*3", "exit hvy3 force", "remove ann"),
    ),
    "skirmish": lambda: skirmish_board(
        *("remove merc6-12", "player ann on party", "hurt merc1 99", "destroy merc2", "flee merc3"),
        *("mark merc4 prone", "hurt kaylia 1", "arm kaylia rifle"),
    ),
}
ASKING = ["why is", "is", "did", "who", "what about", "can", "whose", "how", "should", "was", "hasn't"]
OFFERS = {
    r"Write: (.+)$": "{0}",
    r"(set \w+\.\w+ \w+)\.": "{0}",
    r"If it is gone: (destroy \w+)": "{0}",
    r"(status \w+) lists them": "{0}",
    r"seat them again: (.+)\.": "{0}",
    r"Type (end|next(?: \w+[0-9])?) (?:to|when)": "{0}",
    r"(Add force)": "{line} force",
}
"""How refusals word a whole line, and the line that each offers."""


def filled(pattern, referee, rng):
    """A line in the shape of one of the table's patterns, with any units and words in its slots."""
    state, words = referee.host.state, []
    things, spare = (
        list(state.things),
        ["prone", "squad", "treads", "swamp", "west", "hvy", "rifle", "agility"],
    )
    choices = dict.fromkeys(("UNIT", "UNITS", "OTHER", "OTHERS"), things) | {
        "FEATURE": list(state.features) or things,
        "PARTY": list(state.parties),
        "NUMBER": ["1", "2", "3", "40"],
        "SIGNED": ["+2", "-1"],
        "DICE": ["", "", "4", "roll 3"],
        "WORD": spare,
        "NAME": spare,
        "WORDS": ["", *spare, *things],
        "REST": ["", rng.choice(things), rng.choice(spare)],
        "QUESTION": ASKING,
    }
    for element in pattern.split():
        name = element.strip("[]").rpartition("=")[2]
        if not (element.startswith("[") and rng.random() < 0.5):
            words.append(rng.choice(choices.get(name) or name.split("|")))
    return " ".join(filter(None, words))


def any_action(referee, rng):
    """An action with any units, fit for it or not."""
    state = referee.host.state
    action = rng.choice([each for each in referee.host.vocabulary.offered(state) if issubclass(each, Action)])
    words = [action.verb]
    for kind in (each.type for each in action.parameters() if each.required):
        offered = (
            [*state.things, *state.parties] if kind.names_units else ["1", "prone", "town", "ann", "agility"]
        )
        words += [kind.keyword, rng.choice(offered)]
    return " ".join(filter(None, words))


def lines(referee, rng, count):
    synonyms = referee.host.state.game.synonyms
    patterns = [*synonyms.sentences, *synonyms.cures, *synonyms.cures]
    for _ in range(count):
        words = (
            filled(rng.choice(patterns), referee, rng) if rng.random() < 0.5 else any_action(referee, rng)
        ).split()
        if rng.random() < 0.2:
            words.insert(rng.randint(1, len(words)), rng.choice(["the", "for", "not", ",2", "to"]))
        yield " ".join(words)


@pytest.mark.parametrize("count", first_of([200, 2500]))
@pytest.mark.parametrize("game", BOARDS)
def test_every_line_that_is_offered_would_be_accepted(game, count):
    referee, offers = BOARDS[game](), set()
    for line in lines(referee, Random(1), count):
        preview = referee.preview(line)
        assert "fault in refconsole" not in preview.error, line
        for wording, shape in OFFERS.items():
            for found in re.findall(wording, preview.error):
                typed = preview.read_as or line
                offers.update((cure, line) for cure in shape.format(found, line=typed).split(" or "))
    refused = {(cure, line, error) for cure, line in offers if (error := referee.preview(cure).error)}
    assert not refused
    assert len(offers) > count / 20


@pytest.mark.parametrize("count", first_of([150, 600]))
@pytest.mark.parametrize("game", BOARDS)
def test_a_question_neither_changes_the_game_nor_is_offered_a_change(game, count):
    referee, rng, answered = BOARDS[game](), Random(2), 0
    host = referee.host
    changes = [each.verb for each in host.vocabulary if each.changes_game and not each.takes_any_words()]
    for line in lines(referee, rng, count):
        is_text = any(
            each.type.is_raw
            for known in host.vocabulary.matching(line.split()[0])
            for each in known.parameters()
        )
        question = f"{rng.choice(ASKING)} {line}" if is_text or rng.random() < 0.6 else f"{line}?"
        if refusal := referee.preview(question).refusal:
            assert not set(re.findall(r"[\w-]+", refusal.cure)).intersection(changes), question
        else:
            answered += 1
            assert not parse(question, host.state, host.vocabulary).command.changes_game, question
    assert answered > count / 2
