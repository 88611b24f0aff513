import re
import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from refconsole.scenario.toml.editing import with_changes
from support.sweeps import examples

HEADED = """\
title = "T"  # c1
lines = [
    # c2
    "a",  # c3
    "b"
]

[[groups]]
name = "a"

# c4
[[groups.rows]]
n = 1

# c5
[[groups.rows]]  # c6
n = 2

[rules.x.y]  # c7
z = 1
"""
INLINE = """\
title = "T"  # c1
lines = ["a", "b"]  # c2
groups = [{ name = "a", rows = [{ n = 1 }, { n = 2 }] }]
rules.x.y.z = 1  # c3
"""
ROWS = st.lists(
    st.sampled_from([{"n": 1}, {"n": 2}, {"n": 3, "m": "x" * 90}, "bare"]), min_size=1, max_size=4
)
KEYS = st.sampled_from("xyz")
RULES = st.dictionaries(
    KEYS, st.dictionaries(KEYS, st.dictionaries(KEYS, st.integers(1, 2), min_size=1), min_size=1)
)
DATA = st.fixed_dictionaries(
    {
        "title": st.just("T"),
        "groups": st.lists(
            st.fixed_dictionaries({"name": st.sampled_from("ab")}, optional={"rows": ROWS}),
            min_size=1,
            max_size=3,
        ),
    },
    optional={
        "lines": st.lists(st.sampled_from(["a", "b", "c" * 90]), max_size=4),
        "rules": RULES.filter(bool),
    },
)


def changed(text, **new):
    old = tomllib.loads(text)
    return with_changes(text, old, old | new)


@examples(50, 200)
@given(st.sampled_from([HEADED, INLINE]), st.lists(DATA, min_size=1, max_size=3))
def test_any_change_to_lists_and_tables_gives_the_data_meant_and_keeps_every_comment(original, versions):
    text = original
    for new in versions:
        text = with_changes(text, tomllib.loads(text), new)
        assert tomllib.loads(text) == new
    assert sorted(re.findall(r"# c\d", text)) == sorted(re.findall(r"# c\d", original))


@pytest.mark.parametrize(
    ("text", "lines", "before", "after"),
    [
        (HEADED, ["new", "a", "b"], "    # c2\n", '    "new",\n    # c2\n'),
        (HEADED, ["a", "b", "new"], '"b"\n]', '"b",\n    "new",\n]'),
        (INLINE, ["a", "new", "b"], '["a", "b"]', '["a", "new", "b"]'),
        (INLINE, ["a"], '["a", "b"]', '["a"]'),
    ],
)
def test_a_list_keeps_its_layout_as_it_grows_and_shrinks(text, lines, before, after):
    assert changed(text, lines=lines) == text.replace(before, after)


def test_a_row_under_a_heading_is_followed_by_another():
    groups = [{"name": "a", "rows": [{"n": 1}, {"n": 7}, {"n": 2}]}]
    assert changed(HEADED, groups=groups) == HEADED.replace("n = 1\n", "n = 1\n\n[[groups.rows]]\nn = 7\n")


def test_a_table_beside_one_with_a_heading_gets_a_heading():
    rules = {"x": {"y": {"z": 1}, "new": {"z": 2}}}
    assert changed(HEADED, rules=rules) == f"{HEADED}\n[rules.x.new]\nz = 2\n"
