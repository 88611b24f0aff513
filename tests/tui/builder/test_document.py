import re
import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from refconsole.cli.games import GAMES
from refconsole.engine.model.scenario import Force, Reminder, Side
from refconsole.engine.refusal import Refusal
from refconsole.scenario.loading import find_scenario
from refconsole.scenario.saving import WouldOverwrite, free_name, user_path
from refconsole.system.folders import scenarios_folder
from refconsole.tui.builder import party_edits
from refconsole.tui.builder.document import Document
from support.sweeps import examples

HEADED = """\
# c1
game = "skirmish"
title = "Raid"  # c2
setup = [
    "award 5 to ann",  # c3
]

# c4
[[sides]]
name = "party"
players = [
    "ann",  # c5
    "bob",
]

[[sides]]  # c6
name = "foes"

# c7
[[forces]]
to = "ann"
type = "Character"
count = 2  # c8
[forces.with]
level = 3  # c9

# c10
[[forces]]
to = "foes"
type = "opponent"
as = "boss"

[rules.weapons]  # c11
sling = "1d4"

[victory.targets]
party = ["boss"]
# c12"""
INLINE = """\
game = 'skirmish' # c1
Title = 'Raid'
victory.turns = 9 # c2
sides = [{name="party", players=["ann", "bob"]}, {name="foes"}]
options = {}
forces = [ # c3
  # c4
  { to = "ann", type = "character", with.level = 3, count = 2 }, # c5
  { to = "foes", type = "opponent", as = "boss", with = { hd = 2 } } # c6
]
reminders = []
rules.weapons.sling = "1d4"
"""


def test_an_edit_touches_only_its_own_value():
    document = Document(GAMES, HEADED)
    force = replace(document.dry_run.written.forces[0], count=5)
    assert document.with_value(("forces", 0), force) == HEADED.replace("count = 2", "count = 5")


def test_a_new_entry_follows_the_style_of_its_list():
    force = Force(to="bob", type="character", facts={"agility": 8})
    headed = Document(GAMES, HEADED).with_value(("forces", 2), force)
    assert '"boss"\n\n[[forces]]\nto = "bob"\ntype = "character"\nwith = { agility = 8 }\n\n[rules' in headed
    inline = Document(GAMES, INLINE).with_value(("forces", 2), force)
    assert '}, # c6\n  { to = "bob", type = "character", with = { agility = 8 } },\n]' in inline


def test_a_new_list_goes_below_every_top_level_key():
    document = Document(GAMES, 'game = "ogre"\nsides = [{name = "red"}]\ntitle = "T"\n')
    data = tomllib.loads(document.with_value(("reminders", 0), Reminder(1, "Dusk")))
    assert (data["title"], data["reminders"]) == ("T", [{"turn": 1, "text": "Dusk"}])


def test_renaming_a_side_and_a_player_carries_through():
    document = Document(GAMES, HEADED)
    document.change(party_edits.with_side(document, 0, Side("crew", ("cy", "bob"))))
    data = tomllib.loads(document.text)
    assert not document.dry_run.faults
    assert (data["forces"][0]["to"], data["setup"]) == ("cy", ["award 5 to cy"])
    assert data["victory"]["targets"] == {"crew": ["boss"]}


def test_an_edit_with_a_fault_of_its_own_is_refused_but_one_caused_elsewhere_is_shown():
    document = Document(GAMES, HEADED)
    with pytest.raises(Refusal, match="boss has already named a unit"):
        twin = Force(to="foes", type="opponent", label="boss")
        document.change(document.with_value(("forces", 2), twin), ("forces", 2))
    document.change(document.without(("forces", 1)))
    assert [fault.place[0] for fault in document.dry_run.faults] == ["victory"]
    document.undo()
    assert (document.text, document.dry_run.faults, document.is_changed) == (HEADED, [], False)


TEXT = st.text(st.sampled_from("ab '\"\\#=[]{},é戦"), min_size=1, max_size=8).filter(str.strip)
FORCES = st.builds(
    Force,
    to=st.sampled_from(["party", "ann", "foes"]),
    type=st.just("character"),
    count=st.integers(1, 2),
    label=st.none(),
    name=st.none() | TEXT,
    facts=st.dictionaries(st.sampled_from(["level", "agility"]), st.integers(1, 9)),
    turn=st.none() | st.integers(1, 3),
)
ENTRIES = {
    "forces": FORCES,
    "reminders": st.builds(Reminder, turn=st.integers(1, 3), text=TEXT, secret=st.booleans()),
    "sides": st.builds(Side, name=st.just("crew"), seats=st.lists(st.just("cy"), max_size=1).map(tuple)),
}
FIELDS = st.fixed_dictionaries(
    {},
    optional={
        "title": TEXT,
        "briefing": st.lists(TEXT, max_size=3).map("\n".join),
        "options": st.sampled_from([{}, {"dice": "console"}, {"dice": "table"}]),
    },
)
VICTORY = st.fixed_dictionaries(
    {},
    optional={
        "turns": st.none() | st.integers(1, 9),
        "terms": st.just("") | TEXT,
        "targets": st.sampled_from([{}, {"party": ("boss",)}, {"foes": ("boss", "x")}]),
    },
)


@examples(20, 60)
@given(st.sampled_from([HEADED, INLINE]), st.data())
def test_any_edits_give_the_scenario_meant_and_keep_every_comment_and_unshown_field(text, data):
    document = Document(GAMES, text)
    for _ in range(5):
        old, kind = document.dry_run.written, data.draw(st.sampled_from(["fields", "victory", *ENTRIES]))
        if kind in ENTRIES:
            entries = getattr(old, kind)
            at = data.draw(st.integers(0, len(entries)))
            new = data.draw(
                st.lists(ENTRIES[kind], min_size=at == len(entries) or len(entries) == 1, max_size=1)
            )
            edited = document.with_value((kind, at), *new) if new else document.without((kind, at))
            meant = replace(old, **{kind: (*entries[:at], *new, *entries[at + 1 :])})
        else:
            fields = data.draw(FIELDS if kind == "fields" else VICTORY)
            fields = fields if kind == "fields" else {"victory": replace(old.victory, **fields)}
            edited, meant = document.with_fields(**fields), replace(old, **fields)
        document = Document(GAMES, edited)
        assert document.dry_run.written == meant
    assert sorted(re.findall(r"# c\d+", document.text)) == sorted(re.findall(r"# c\d+", text))


def test_a_shipped_scenario_is_saved_as_a_copy_under_another_name():
    document = Document.open(GAMES, find_scenario("ambush"))
    assert document.path is None
    with pytest.raises(Refusal, match="ambush is a shipped scenario"):
        user_path("Ambush")
    document.save(user_path(free_name("Ambush")))
    assert document.name == "ambush-2"
    assert (scenarios_folder() / "ambush-2.toml").read_bytes() == document.text.encode()


def test_saving_never_silently_replaces_another_scenario_or_an_outside_edit():
    first, second, path = Document(GAMES, HEADED), Document(GAMES, INLINE), user_path("raid")
    first.save(path)
    with pytest.raises(WouldOverwrite, match="already a scenario raid"):
        second.save(user_path("RAID"))
    second.save(path, overwrite=True)
    with pytest.raises(WouldOverwrite, match="changed by another program"):
        first.save(path)
    assert path.read_text(encoding="utf-8") == INLINE


def test_a_name_cannot_lead_out_of_the_users_folder():
    assert user_path("../../Big Raid.toml") == scenarios_folder() / "big-raid.toml"


def test_edits_that_were_cut_off_are_there_next_time_until_saved(write):
    path = write(HEADED)
    cut_off = Document.open(GAMES, path)
    cut_off.change(cut_off.with_fields(title="Later"))
    assert Document.open(GAMES, path).spare.read() == cut_off.text
    cut_off.save(path)
    assert Document.open(GAMES, path).spare.read() is None
