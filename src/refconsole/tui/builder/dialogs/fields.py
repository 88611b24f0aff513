"""The fields of a form, drawn from what a record declares: its types, and what each field holds."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from itertools import chain
from typing import Any

from msgspec import NODEFAULT, inspect
from msgspec.structs import replace

from refconsole.commands.complete import next_words
from refconsole.commands.vocabulary import Vocabulary
from refconsole.engine import limits
from refconsole.engine.fact import spell_value
from refconsole.engine.model.asked import Holds
from refconsole.engine.model.devices import DrawTable
from refconsole.engine.model.scenario import Force, Player, ReinforcementRow
from refconsole.engine.model.winning import PointsUntil
from refconsole.engine.parameters.facts import facts_of, find_fact
from refconsole.engine.refusal import Refusal
from refconsole.engine.rules.performing import spending_verbs
from refconsole.engine.text.names import as_word
from refconsole.engine.text.words import whole_number
from refconsole.scenario.checks.forces import after
from refconsole.scenario.declared import Declared, declared_in
from refconsole.scenario.dry_run import DryRun
from refconsole.scenario.wording import one_line, worded
from refconsole.tui.builder.context import Context
from refconsole.tui.builder.party_edits import teams_of
from refconsole.tui.builder.rule_values import NONE
from refconsole.tui.builder.text_box import TextBox
from refconsole.tui.widgets.editor import is_character
from refconsole.tui.widgets.form_dialog import ValueField

_YES_NO = ("no", "yes")
_BY_TURN = re.compile(r"(?P<points>\S+)(?: (?:until|by) (?:[a-z]+ )?(?P<until>\S+))?")
_Make = Callable[..., ValueField]
"""Makes a field that already has its declared label, help and value."""


def fields_of(context: Context, record: Any, parent: Any = None) -> list[ValueField]:
    """The fields of a record's form. `parent` is the record whose list it is in."""
    declared = {each.name: each for each in declared_in(record.__class__).values() if each.is_in_form}
    fields, facts = [], list[ValueField]()
    for name in dict.fromkeys([*record.asked_first, *declared]):
        each = declared[name]
        field = field_for(context, each, getattr(record, name))
        if each.asked.holds == "facts":
            facts += _facts(context.dry_run, each, record)
        elif each.asked.holds == "totals":
            fields.append(_totals(field, record, parent))
        elif each.asked.holds != "members" or record.total or _has_members(context.dry_run, record):
            fields.append(field)
    return fields + facts


def field_for(context: Context, declared: Declared, value: Any) -> ValueField:
    dry_run, asked, kind = context.dry_run, declared.asked, declared.kind
    label, help = worded(dry_run, asked.label), worded(dry_run, asked.help)
    usual = {"key": declared.name, "blank": declared.default, "applies": asked.only_if}
    make: _Make = partial(ValueField, label, value, help, **usual)
    known = known_words(dry_run, asked.holds)
    choices = list(map(str, kind.values)) if isinstance(kind, inspect.LiteralType) else known
    match asked.holds, kind:
        case "prose", _:
            return _ProseField(context, label, value, help, show=str, **usual)
        case "command", _:
            offer = _commands(dry_run)
            return ValueField("Command", value, help, key=declared.name, blank=NODEFAULT, offer=offer)
        case "word" | "team", _:
            return make(read=lambda typed: as_word(typed) or typed, offer=lambda head: [] if head else known)
        case "players", _:
            return _players(make, value)
        case "files", _:
            return make(read=lambda typed: tuple(split_names(typed)), show=", ".join)
        case "points", _:
            return make(read=_read_points, show=_show_points)
        case "worth", _:
            return make(read=_read_worth, show=_show_worth)
        case _, inspect.BoolType():
            return make(_YES_NO, read=lambda typed: typed == "yes", show=lambda flag: _YES_NO[flag])
        case _, inspect.IntType(ge=low, le=high):
            read = partial(whole_number, what=label, low=low or 0, high=high or limits.NUMBER)
            return make(read=read, blank=asked.start or declared.default)
        case _, inspect.CollectionType():
            return _words(make, known, takes_none=declared.default is None)
        case _ if choices:
            return make(choices if declared.is_required else ["", *choices], show=as_word)
    return make()


def known_words(dry_run: DryRun, holds: Holds | None) -> list[str]:
    """The words that a field may hold, as far as the scenario knows them."""
    state, teams = dry_run.state, list(teams_of(dry_run.written.sides))
    words: dict[Holds | None, Iterable[str]] = {
        "side": state.sides,
        "team": teams,
        "side or team": [*state.sides, *teams],
        "side, team or player": [*state.sides, *teams, *state.players],
        "side or player": sorted(state.parties, key=lambda party: state.sides.index(state.side_of(party))),
        "types": dry_run.names.by_code,
        "verbs": spending_verbs(state) if holds == "verbs" else (),
        "things": chain((each.type for each in state.things.values()), state.things, dry_run.names.by_code),
    }
    return list(dict.fromkeys(words.get(holds, ())))


def split_names(typed: str) -> list[str]:
    """Names may have spaces in them, so only a comma or a semicolon parts them."""
    return [" ".join(name.split()) for name in re.split("[,;]", typed) if name.strip()]


def split_words(typed: str) -> tuple[str, ...]:
    return tuple(typed.replace(",", " ").split())


def unused_of(words: Sequence[str]) -> Callable[[str], list[str]]:
    """Offer the words that are not typed yet."""
    return lambda head: [word for word in words if word not in split_words(head)]


class _ProseField(ValueField):
    """A field that shows the start of a long text. Typing in it opens a box with the whole text."""

    def __init__(self, context: Context, name: str, prose: str, help: str, **more: Any) -> None:
        super().__init__(name, prose, help, **more)
        self._open_box = context.open
        self._keep(prose or "")

    @property
    def text(self) -> str:
        return self._prose

    def press(self, key: str) -> bool:
        if not is_character(key) and key not in ("left", "right", "backspace", "delete", "ctrl+u"):
            return False
        box = TextBox(self.name, self._prose, self.help, self._keep)
        self._open_box(box)
        if is_character(key):
            box.press(key)
        return True

    def _keep(self, prose: str) -> None:
        self._prose = prose
        self.editor.set(one_line(prose))


def _words(make: _Make, known: Sequence[str], *, takes_none: bool) -> ValueField:
    """A list of words. It completes those that are known, and leaves others to the check."""

    def read(typed: str) -> tuple[str, ...]:
        if takes_none and typed.lower() == NONE:
            return ()
        # A file may give a type by a name of several words, which must be read back as one entry.
        return tuple(
            word for part in split_names(typed) for word in ([part] if is_name(part) else part.split())
        )

    def is_name(part: str) -> bool:
        return part[0].isupper() and part.split()[0].lower() not in known

    return make(
        read=read,
        show=lambda words: ", ".join(words) or (NONE if takes_none else ""),
        offer=unused_of([*known, NONE] if takes_none else known),
    )


def _players(make: _Make, old: Sequence[str | Player]) -> ValueField:
    """A name typed in place of another keeps that player's budget and briefing."""
    old_names = [seat if isinstance(seat, str) else seat.name for seat in old]
    seats = dict(zip(map(as_word, old_names), old, strict=True))

    def read(typed: str) -> tuple[str | Player, ...]:
        names = split_names(typed)
        freed = iter(seat for word, seat in seats.items() if word not in map(as_word, names))
        taken = ((name, seats.get(as_word(name)) or next(freed, "")) for name in names)
        return tuple(name if isinstance(seat, str) else replace(seat, name=name) for name, seat in taken)

    return make(read=read, show=lambda _: ", ".join(old_names))


def _totals(field: ValueField, row: Any, table: Any) -> ValueField:
    """Only a table with a roll has totals, and one of its rows must give some."""
    field.applies = lambda typed: table.roll
    rows = table.rows if isinstance(table, DrawTable) else table.table
    if any(other.on is not None for other in rows if other is not row):
        field.help += " Blank for any total."
    elif table.roll:
        field.blank = NODEFAULT
    return field


def _has_members(dry_run: DryRun, units: Force | ReinforcementRow) -> bool:
    state = dry_run.state
    return state.unit_words.members_fact in facts_of(state, dry_run.names.code(units.type) or "")


def _facts(dry_run: DryRun, declared: Declared, units: Force | ReinforcementRow) -> Iterator[ValueField]:
    """Yield a field for each fact of the type, and for any stray one in the file, so it can be cleared."""

    def fact_field(name: str, key: str, help: str, **more: Any) -> ValueField:
        return ValueField(name, units.facts.get(key), help, key=f"facts.{key}", blank=None, **more)

    state, code, keys = dry_run.state, dry_run.names.code(units.type) or "", {}
    for key in units.facts:
        with suppress(Refusal):
            keys[find_fact(state, code, key, code).name] = key
    for name, fact in facts_of(state, code).items():
        key, help = keys.get(name, name), f"{fact.help} {declared.asked.help}"
        choices = () if fact.values in ("number", "dice", "text") else ("", *fact.suggestions())
        field = fact_field(name, key, help, choices=choices, show=spell_value, read=fact.read)
        if name == state.unit_words.members_fact:
            field.applies = lambda typed: not typed["total"]
        yield field
    for key in units.facts:
        if key not in keys.values():
            yield fact_field(f"{key}?", key, "This type has no such fact. Clear it.")


def _commands(dry_run: DryRun) -> Callable[[str], list[str]]:
    """Complete commands as the console does."""
    state = dry_run.state
    with suppress(Refusal):
        state = after(state, state.game.turns.begin)
    vocabulary = Vocabulary(state.game)

    @lru_cache(maxsize=8)
    def offer(head: str) -> list[str]:
        if not head.strip():
            return [action.verb for action in state.game.whole.actions]
        words = [candidate.word for candidate in next_words(head, state, vocabulary)]
        # Where a list of units may be left out, the console offers only what follows it.
        return list(dict.fromkeys([*words, *state.units])) if len(head.split()) == 1 and words else words

    return offer


def _show_points(points: int | tuple[PointsUntil, ...]) -> str:
    if isinstance(points, int):
        return str(points)
    return ", ".join(f"{row.points} until {row.until}" if row.until else str(row.points) for row in points)


def _read_points(typed: str) -> int | tuple[PointsUntil, ...]:
    rows = []
    for part in split_names(typed.lower()) or [""]:
        if not (found := _BY_TURN.fullmatch(part)):
            raise Refusal("Write the points as one number, or like this: 8 until 4, 5 until 6, 3.")
        until = whole_number(found["until"], "what follows until", 1) if found["until"] else None
        rows.append(
            PointsUntil(until=until, points=whole_number(found["points"], "the points", -limits.NUMBER))
        )
    return rows[0].points if len(rows) == 1 and rows[0].until is None else tuple(rows)


def _show_worth(worth: dict[str, int]) -> str:
    return ", ".join(f"{result} = {points}" for result, points in worth.items())


def _read_worth(typed: str) -> dict[str, int]:
    if not re.fullmatch(r"([^=]+= *[0-9]+([,;]|$))*", typed):
        raise Refusal("Write each result with its points, like this: narrow victory = 2, rout = 4.")
    pairs = re.findall(r"([^=]+)= *([0-9]+)[,;]?", typed)
    return {result.strip(): whole_number(points, "its worth") for result, points in pairs}
