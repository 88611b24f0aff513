"""Teams, players, features, tables of reinforcements, objectives and margins, by keys alone."""

import re
import tomllib
from random import Random

import pytest

from refconsole.cli.games import GAMES
from refconsole.scenario.loading import load_scenario
from support.builder_driver import building, saved

RAID = """\
game = "ogre"
title = "Ford"
setup = ["award 5 to mary-ann", "note Dawn"]

[[sides]]  # c1
name = "raiders"
players = ["north", { name = "Mary Ann", budget = 36, briefing = "Take the ford." }]

[[sides]]
name = "garrison"
team = "league"  # c2

[[sides]]
name = "relief"
team = "league"

[[forces]]
to = "Mary Ann"
type = "gev"

[[forces]]
to = "garrison"
type = "inf"
squads = 7

[[features]]
type = "mine"
side = "garrison"

[[reinforcements]]
to = "relief"
roll = "1d6"

# c3
[[reinforcements.table]]
on = "1-2"
type = "lt"

[[objectives]]
name = "breakout"
for = "mary-ann"  # c4
when = "exits"
via = "west"
points = 3

[[objectives]]
name = "stand"
for = "league"
when = "survives"
units = ["inf"]
points = 1

[victory]
ends_without = ["raiders", "garrison"]
margins = [
    { lead = 5, result = "raid", winner = "raiders" },  # c5
    { result = "rout", winner = "league" },
]
"""


def data_of(user):
    assert user.document.dry_run.faults == []
    assert len(re.findall(r"# c\d", user.document.text)) == 5
    return tomllib.loads(user.document.text)


async def test_a_scenario_with_every_part_is_built_from_nothing():
    async with building() as user:
        await user.type("ogre<enter><enter>Ford<enter>")
        await user.go_to("Sides/red")
        await user.type("<enter><ctrl+u>raiders<tab>north<tab><tab>or<tab><tab>gev lge<right><tab>")
        await user.type("Ride at dawn.<enter>Tell nobody.<escape><enter>")
        await user.go_to("Add a player")
        await user.type("<enter>Mary Ann<tab>ra<tab>36<tab>Take the ford.<escape><enter>agev<enter>3<enter>")
        await user.go_to("Add a side")
        await user.type("<enter>relief<tab><tab><tab><tab><tab>none<enter>")
        await user.go_to("Add a team")
        await user.type("<enter>league<tab>blue, relief<enter>")
        await user.go_to("Forces of blue")
        await user.type("ainf<enter><tab>14<tab><tab><tab><tab><tab><tab>in the town<enter>+")
        await user.go_to("Add a feature")
        await user.type("<enter>town<enter>2<tab>b<enter>+")
        await user.go_to("Add a table")
        await user.type(
            "<enter>rel<tab>2<tab>1<tab>6<tab>1d6<tab>by the road<enter>lt<enter>1-2<tab>2<enter>"
        )
        await user.type("<down><enter>hvy<enter>3-5<enter>")
        await user.go_to("Add an objective")
        await user.type(
            "<enter>breakout<tab>Leave.<tab>ra<tab>e<tab>gev<tab>west<tab>8 until 4, 5 until 6, 3<tab>y"
        )
        await user.type("<enter><down><enter>towns<tab><tab>le<tab>h<tab>town<tab>y<tab>2<enter>")
        await user.go_to("Victory/Ends")
        await user.type("<enter><tab><tab>rai<right><enter>")
        for margin in ("<tab>rout<tab>le", "-5<tab>draw", "20<tab>raid<tab>ra"):
            await user.go_to("Add a margin")
            await user.type(f"<enter>{margin}<enter>")
        await user.type("s<enter>")
    assert load_scenario("ford", GAMES).scenario.title == "Ford"
    data = tomllib.loads(saved("ford"))
    assert data["sides"] == [
        {
            "name": "raiders",
            "players": ["north", {"name": "Mary Ann", "budget": 36, "briefing": "Take the ford."}],
            "color": "orange",
            "kills": ["gev", "lgev"],
            "briefing": "Ride at dawn.\n\nTell nobody.\n",
        },
        {"name": "blue", "team": "league"},
        {"name": "relief", "team": "league", "kills": []},
    ]
    assert data["forces"] == [
        {"to": "mary-ann", "type": "gev", "count": 3},
        {"to": "blue", "type": "inf", "squads": 15, "where": "in the town"},
    ]
    assert data["features"] == [{"type": "town", "count": 3, "side": "blue"}]
    table = [{"on": "1-2", "type": "lt", "count": 2}, {"on": "3-5", "type": "hvy"}]
    assert data["reinforcements"] == [
        {
            "to": "relief",
            "turn": 2,
            "every": 1,
            "until": 6,
            "roll": "1d6",
            "where": "by the road",
            "table": table,
        }
    ]
    points = [{"until": 4, "points": 8}, {"until": 6, "points": 5}, {"points": 3}]
    assert data["objectives"] == [
        {"name": "breakout", "text": "Leave.", "for": "raiders", "when": "exits", "units": ["gev"]}
        | {"via": "west", "points": points, "secret": True},
        {
            "name": "towns",
            "for": "league",
            "when": "held",
            "units": ["town"],
            "points": 2,
            "every_turn": True,
        },
    ]
    assert data["victory"] == {
        "ends_without": ["raiders"],
        "margins": [
            {"lead": 20, "result": "raid", "winner": "raiders"},
            {"lead": -5, "result": "draw"},
            {"result": "rout", "winner": "league"},
        ],
    }


async def test_opening_and_accepting_every_form_changes_nothing(write):
    async with building(str(write(RAID))) as user:
        entries = user.pilot.app.screen.editing.outline.entries
        for at, entry in enumerate(entries):
            if entry.place and entry.section not in ("Options", "Scenario") and entry.name != "Terms":
                await user.type("<home>" + "<down>" * at + "<enter><enter>")
                assert (user.pilot.app.screen.dialog, user.document.text) == (None, RAID), entry.name


@pytest.mark.parametrize(
    ("entry", "old", "new"),
    [
        ("Sides/raiders", "raiders", "horde"),
        ("Sides/garrison", "garrison", "guard"),
        ("Sides/relief", "relief", "column"),
        ("Sides/league", "league", "pact"),
    ],
)
async def test_a_new_name_is_followed_everywhere(write, entry, old, new):
    async with building(str(write(RAID))) as user:
        await user.go_to(entry)
        await user.type(f"<enter><ctrl+u>{new}<enter>")
        assert user.document.text == RAID.replace(old, new)


@pytest.mark.parametrize(
    ("entry", "keys"), [("Sides/Mary Ann", "<ctrl+u>Jo Lee"), ("Sides/raiders", "<tab><ctrl+u>north, Jo Lee")]
)
async def test_a_renamed_player_keeps_budget_briefing_units_and_objectives(write, entry, keys):
    async with building(str(write(RAID))) as user:
        await user.go_to(entry)
        await user.type(f"<enter>{keys}<enter>")
        expected = RAID.replace('name = "Mary Ann"', 'name = "Jo Lee"')
        assert user.document.text == re.sub("Mary Ann|mary-ann", "jo-lee", expected)


@pytest.mark.parametrize(
    ("entry", "name"), [("Sides/north", "Mary Ann"), ("Sides/raiders", "league"), ("Sides/league", "relief")]
)
async def test_a_name_that_is_used_further_down_is_refused(write, entry, name):
    async with building(str(write(RAID))) as user:
        await user.go_to(entry)
        await user.type(f"<enter><ctrl+u>{name}<enter>")
        assert "already names a side, a team or a player" in user.view
        assert user.document.text == RAID


async def test_a_player_changes_sides_and_then_leaves_all_to_the_side(write):
    async with building(str(write(RAID))) as user:
        await user.go_to("Sides/Mary Ann")
        await user.type("<enter><tab>rel<enter>")
        assert user.document.dry_run.state.units["gev1"].side == "relief"
        await user.type("d")
        data = data_of(user)
    assert [side.get("players") for side in data["sides"]] == [["north"], None, None]
    assert (data["forces"][0]["to"], data["objectives"][0]["for"]) == ("relief", "relief")
    assert data["setup"][0] == "award 5 to relief"


async def test_a_side_goes_with_all_that_names_it(write):
    async with building(str(write(RAID))) as user:
        await user.go_to("Sides/raiders")
        await user.type("d")
        assert not re.search("raiders|mary|north", user.document.text, re.IGNORECASE)
        assert user.document.dry_run.written.setup == ("note Dawn",)
        await user.type("<ctrl+z>")
        await user.go_to("Sides/garrison")
        await user.type("d")
        written = user.document.dry_run.written
    assert (written.features[0].side, written.victory.ends_without) == (None, ("raiders",))
    assert [force.type for force in written.forces] == ["gev"]


async def test_targets_are_checked_and_changed_under_the_files_own_spelling(write):
    async with building(str(write(f'{RAID}targets = {{ Raiders = ["inf1"] }}\n'))) as user:
        await user.go_to("Targets of raiders")
        await user.type("<enter><ctrl+u>nobody<enter>")
        assert user.pilot.app.screen.dialog
        await user.type("<ctrl+u>inf2<enter>")
        assert data_of(user)["victory"]["targets"] == {"Raiders": ["inf2"]}


async def test_what_results_are_worth_is_typed_as_a_list(write):
    async with building(str(write(RAID))) as user:
        await user.go_to("Ends")
        await user.type("<enter><tab><tab><tab>raid<enter>")
        assert user.pilot.app.screen.dialog
        await user.type(" = 4, a rout, at dawn=2<enter>")
        assert data_of(user)["victory"]["worth"] == {"raid": 4, "a rout, at dawn": 2}


async def test_a_team_is_not_removed_while_it_is_named(write):
    async with building(str(write(RAID))) as user:
        await user.go_to("Sides/league")
        await user.type("d")
        assert "league is named by objectives[2] and victory.margins[2]." in user.view
        for entry in ("Objectives/stand", "Any other lead", "Sides/league"):
            await user.go_to(entry)
            await user.type("d")
        assert "league" not in user.document.text


async def test_a_field_that_no_longer_applies_is_out_of_sight_and_cleared(write):
    async with building(str(write(RAID))) as user:
        await user.go_to("Objectives/breakout")
        await user.type("<enter>")
        assert "Via" in user.view
        await user.type("<tab><tab><tab>a")
        assert "Via" not in user.view and "Units" not in user.view
        await user.type("<enter>")
        assert data_of(user)["objectives"][0] == {
            "name": "breakout",
            "for": "mary-ann",
            "when": "awarded",
            "points": 3,
        }


async def test_a_table_gains_and_loses_rows_and_its_roll(write):
    async with building(str(write(RAID))) as user:
        await user.go_to("1-2: 1 Light Tank")
        await user.type("d")
        assert "A table needs at least one row" in user.view
        await user.type("<down><enter>hvy<enter>9<enter>")
        assert user.pilot.app.screen.dialog
        await user.type("<ctrl+u>6<enter><up>d")
        assert data_of(user)["reinforcements"][0]["table"] == [{"on": "6", "type": "hvy"}]
        await user.go_to("1d6 for relief")
        await user.type("<enter><tab><tab><tab><ctrl+u><enter>")
        assert data_of(user)["reinforcements"] == [{"to": "relief", "table": [{"type": "hvy"}]}]
        await user.type("<enter><tab><tab><tab>2d6<enter>")
        assert data_of(user)["reinforcements"][0]["table"] == [{"on": "2-12", "type": "hvy"}]
        await user.type("<down><enter><ctrl+u>7<enter>")
        assert data_of(user)["reinforcements"][0]["table"] == [{"on": "7", "type": "hvy"}]
        await user.type("<up>d")
        assert "reinforcements" not in data_of(user)


@pytest.mark.parametrize(
    ("old", "new", "marked"),
    [
        ('for = "league"', 'for = "leage"', "stand"),
        ('type = "lt"', 'type = "ltt"', "1-2: 1 ltt"),
        ('type = "mine"', 'type = "moat"', "1 Moat"),
        ('winner = "league"', 'winner = "x"', "Any other lead"),
        ('"raiders", "garrison"]', '"x"]', "Ends"),
        ("note Dawn", "nonsense", "nonsense"),
    ],
)
async def test_a_fault_is_marked_at_its_entry_alone(write, old, new, marked):
    async with building(str(write(RAID.replace(old, new)))) as user:
        outline = user.pilot.app.screen.editing.outline
        assert [entry.name for entry in outline.entries if outline.faults_of(entry)] == [marked]
        await user.go_to(f"/{marked}")
        assert re.search(rf"! *{marked}", user.view)


@pytest.mark.sweep
async def test_random_keys_in_every_form_never_break_the_builder(write):
    names = ("enter", "tab", "tab", "tab", "right", "left", "backspace", "ctrl+u")
    keys, rng = [*(f"<{name}>" for name in names), *'ad-2,é" '], Random(3)
    async with building(str(write(RAID))) as user:
        screen = user.pilot.app.screen
        for at in range(len(screen.editing.outline.entries)):
            await user.type("<home>" + "<down>" * at + "<enter>" + "".join(rng.choices(keys, k=12)))
            assert "fault in refconsole" not in user.view
            screen.close_dialogs()
        assert user.document.text != RAID


async def test_a_counter_and_a_table_with_a_command_are_built():
    async with building("ogre-blank") as user:
        await user.go_to("Add a counter")
        await user.type("<enter>ammo<tab>hvy<tab><ctrl+u>3<tab>fire<enter>")
        await user.go_to("Tables/+ Add a table")
        await user.type("<enter>luck<tab>1d6<enter>1-3<tab>Help comes.<enter><down><enter>add hvy<enter>")
        data = tomllib.loads(user.document.text)
    assert data["counters"] == [{"name": "ammo", "units": ["hvy"], "start": 3, "spent_by": ["fire"]}]
    rows = [{"on": "1-3", "text": "Help comes.", "do": ["add hvy"]}]
    assert data["tables"] == [{"name": "luck", "roll": "1d6", "rows": rows}]


@pytest.mark.sweep
async def test_the_shipped_scenario_with_every_device_is_built_from_nothing():
    shipped = load_scenario("shell-game", GAMES).scenario

    async def fill(place, opening, record, *keys):
        """Open a form, and type the record's own values into it, field by field."""
        await user.go_to(place)
        await user.type(opening)
        for key in keys:
            form, value = user.pilot.app.screen.dialog._form, getattr(record, key)
            while form.field.key != key:
                await user.type("<tab>")
            text = "yes" if value is True else " ".join(value) if isinstance(value, tuple) else value
            await user.type(f"{'' if form.field.choices else '<ctrl+u>'}{text}" if value else "")
        await user.type("<enter>")

    async def add_commands(record):
        for line in record.do:
            await user.go_to("Add a command", last=True)
            await user.type(f"<enter>{line}<enter>")

    async with building() as user:
        await user.type("ogre<enter><enter>Shell Game<enter>")
        for old, side in zip(("red", "blue"), shipped.sides, strict=True):
            await user.go_to(f"Sides/{old}")
            await user.type(f"<enter><ctrl+u>{side.name}<tab>{','.join(side.player_names)}<enter>")
        for force in shipped.forces:
            keys = ("total" if force.total else "count", "to", "label", "name", "face_down")
            await fill("Add units", f"<enter>{force.type}<enter>", force, *keys)
        for feature in shipped.features:
            await fill("Add a feature", f"<enter>{feature.type}<enter>", feature, "label")
        await fill("Add a counter", "<enter>", shipped.counters[0], "name", "units", "start", "spent_by")
        for each in shipped.objectives:
            keys = ("name", "text", "owner", "when", "units", "points", "deck")
            await fill("Add an objective", "<enter>", each, *keys)
        # The second table comes first, since the first draws on it.
        for table in reversed(shipped.tables):
            await fill("Tables/+ Add a table", "<enter>", table, "name", "roll", "secret")
            for row in table.rows:
                if row is not table.rows[0]:
                    await user.go_to("Add a row", last=True)
                    await user.type("<enter>")
                await user.type(f"{row.on}<tab>{row.text}<tab>{'y' * row.once}<enter>")
                await add_commands(row)
        built = user.document.dry_run.scenario
        assert user.document.dry_run.faults == []
    assert (built.forces, built.counters, built.objectives) == (
        shipped.forces,
        shipped.counters,
        shipped.objectives,
    )
    assert built.tables == shipped.tables[::-1]
