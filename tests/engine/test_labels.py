import pytest
from hypothesis import given
from hypothesis import strategies as st

from refconsole.cli.games import GAMES
from refconsole.engine.board.labels import find_labels
from refconsole.engine.text.label_lists import as_ranges, labels_in
from refconsole.scenario.loading import dry_run_file
from support.boards import skirmish_board
from support.game_driver import GameDriver

LABELS = ["kaylia", *(f"merc{number}" for number in range(1, 13))]
some_labels = st.lists(st.sampled_from(LABELS), unique=True)


def test_only_an_unbroken_run_is_shown_as_a_range():
    assert as_ranges(["a1", "a2", "a3", "a5", "b6", "boss", "b7", "b8"]) == [
        "a1-3",
        "a5",
        "b6",
        "boss",
        "b7-8",
    ]


def test_a_label_with_a_leading_zero_is_never_lost_in_a_range():
    labels = ["agent007", "agent008", "agent9"]
    assert list(labels_in(" ".join(as_ranges(labels)), labels)) == labels


@given(some_labels | some_labels.map(lambda labels: sorted(labels, key=LABELS.index)))
def test_ranges_as_shown_name_the_same_units_when_typed_or_searched(labels):
    state = skirmish_board().host.state
    shown = as_ranges(labels)
    assert [label for word in shown for label in find_labels(state, word)] == labels
    assert list(labels_in(f"Seen: {', '.join(shown)}.", LABELS)) == labels


def test_a_sentence_is_about_whole_labels_only():
    assert labels_in("Kaylia's shot passes merc12.main and unmerc1.", LABELS) == ("kaylia", "merc12")


@pytest.mark.parametrize(
    ("lines", "hidden", "shown"),
    [
        (("add hvy", "add 2 hvy hidden", "add hvy hidden", "add hvy"), "hvy101-103", "hvy1-2"),
        (("add hvy hidden", "add hvy hidden"), "hvy1-2", ""),
        (("add 101 hvy", "add hvy hidden"), "hvy201", "hvy1-101"),
        (
            ("add hvy", "add hvy hidden", "reveal all", "add hvy hidden", "add hvy"),
            "hvy201",
            "hvy1 hvy101 hvy2",
        ),
        (("add hvy", "add hvy to blue hidden turn 1", "end", "add hvy"), "hvy101", "hvy1-2"),
        (("add hvy to blue turn 1", "add hvy hidden", "end"), "hvy101", "hvy1"),
        (("add mine", "add mine hidden", "add mine"), "mine101", "mine1-2"),
        (("add inf", "add inf hidden", "split inf101 1", "split inf1 1"), "inf101-102", "inf1-2"),
        (("add 2 gev as scout", "add 2 gev as scout hidden"), "scout101-102", "scout1-2"),
    ],
)
def test_hidden_units_leave_no_gap_in_the_labels_in_view(lines, hidden, shown):
    state = GameDriver("ogre-blank", *lines).host.state
    assert " ".join(as_ranges(label for label in state.things if label in state.hidden)) == hidden
    assert " ".join(as_ranges(label for label in state.things if label not in state.hidden)) == shown


@pytest.mark.parametrize(
    ("lines", "warning"),
    [
        (("add 2 hvy hidden", "add hvy"), "Players will see hvy3 but no hvy2"),
        (("add mothra hidden", "add mothra"), "Players will see mothra2 but no mothra"),
        (("add mine hidden", "add mine"), "Players will see mine2 but no mine1"),
        (("add hvy hidden", "add hvy as tank"), ""),
        (("add hvy face-down", "add hvy face-down"), ""),
    ],
)
def test_the_preview_warns_of_a_label_that_follows_a_hidden_one(lines, warning):
    warnings = GameDriver("ogre-blank", lines[0]).preview(lines[1]).warnings
    assert "".join(warnings).partition(",")[0] == warning


HIDDEN, SHOWN = "{ type = 'hvy', to = 'red', hidden = true }", "{ type = 'hvy', to = 'blue' }"
ROWS = "table = [{ type = 'hvy' }, { type = 'hvy', hidden = true }]"


@pytest.mark.parametrize(
    ("text", "place"),
    [
        (f"forces = [{SHOWN}, {HIDDEN}, {SHOWN}]", ("forces", 1, "hidden")),
        (f"forces = [{SHOWN[:-1]}, turn = 2 }}, {HIDDEN}]", ("forces", 1, "hidden")),
        ("features = [{ type = 'mine', hidden = true }, { type = 'mine' }]", ("features", 0, "hidden")),
        (
            f"reinforcements = [{{ to = 'red', every = 1, {ROWS} }}]",
            ("reinforcements", 0, "table", 1, "hidden"),
        ),
        ("setup = ['add hvy hidden', 'add hvy']", ("setup", 1)),
        (f"reinforcements = [{{ to = 'red', {ROWS} }}]", None),
        (f"forces = [{SHOWN}, {HIDDEN}]", None),
        (f"forces = [{HIDDEN[:-1]}, as = 'lurker' }}, {SHOWN}]", None),
    ],
)
def test_check_names_a_hidden_force_that_leaves_a_gap(text, place, write):
    path = write(f"game = 'ogre'\ntitle = 'Gap'\nsides = [{{ name = 'red' }}, {{ name = 'blue' }}]\n{text}")
    assert [each.place for each in dry_run_file(path, GAMES).warnings] == ([place] if place else [])
