"""The patterns by which the log's digest reads the sentences of the base rules.

Saved sessions keep the sentences that they were written with, so never remove a pattern.
"""

from refconsole.engine.views.phrases import DIE, UNIT, Phrase, Sign

_TARGET = rf"(?P<target>{UNIT}(?:\.\w+)?)"
_SUM = r"(?:[\d.+/]+ = )?"
_ODDS = rf"{_SUM}(?:(?P<attack>[\d./]+) against (?P<defense>[^:]+): )?(?P<column>.+?)"
_SHOWN = ("{where}", "{attack} v {defense}", "{column}")
_WHERE = r"(?P<where>(?: .+?)??)"


def _attack(pattern: str, working: tuple[str, ...], title: str = "") -> tuple[Phrase, Phrase]:
    """The two phrases of a roll on the combat table: one for a miss, and one for any other result."""
    none = "no effect on {unit}" if title else "no effect on {target}"
    return (
        Phrase(f"{pattern}: no effect", "roll", "miss", none, working, "no effect on {units}", title),
        Phrase(f"{pattern}: (?:X|D|hit)", "roll", "harm", "{target} is hit", working, title=title),
    )


def _check(pattern: str, working: tuple[str, ...], *ends: tuple[str, Sign, str]) -> list[Phrase]:
    """Phrases for a unit's own roll. Each of `ends` is a result, its sign, and its wording for many units."""
    return [
        Phrase(f"{pattern}, {DIE}: {end}", "roll", sign, f"{{unit}} {end}", working, f"{{units}} {many}")
        for end, sign, many in ends
    ]


PHRASES = (
    Phrase(
        rf"{UNIT} loses .+ and is destroyed",
        "effect",
        "kill",
        "{unit} destroyed",
        many="remove {units}",
    ),
    Phrase(
        rf"{UNIT} is destroyed, leaving a hulk",
        "effect",
        "kill",
        "{unit} destroyed, leaving a hulk",
        many="leave {units} as hulks",
    ),
    Phrase(
        rf"{UNIT} loses (?P<count>\d+) (?P<noun>[^,]+), (?P<left>\w+) left(?:; (?P<more>.+))?",
        "effect",
        "harm",
    ),
    Phrase(
        rf"{UNIT} is disabled until \S+ starts turn (?P<turn>\d+)",
        "effect",
        "disabled",
        "{unit} disabled until turn {turn}",
        many="{units} disabled",
    ),
    Phrase(rf"{UNIT} recovers", "effect", "gain", many="{units} recover"),
    Phrase(rf"{UNIT} (?:gains \d|is back in play|recovers|comes free).*", "effect", "gain"),
    *_attack(
        rf"Blast on (?:a squad of )?{_TARGET} (?P<where>.+), (?P<column>[^,]+), {DIE}",
        ("{where}", "{column}"),
        "Blast",
    ),
    *_attack(rf"(?P<by>Spillover) on {_TARGET}{_WHERE}, {_ODDS}, {DIE}", _SHOWN),
    *_attack(rf"(?P<target>{UNIT}) (?P<where>rides on \S+), {_ODDS}", _SHOWN),
    *_attack(
        rf"(?P<by>.+?) at (?P<target>{UNIT}\.treads){_WHERE}, \d+ at (?P<column>.+?), {DIE}",
        ("{where}", "{column}"),
    ),
    *_attack(rf"(?P<by>.+?) at {_TARGET}{_WHERE}, {_ODDS}, {DIE}", _SHOWN),
    *_attack(rf"(?P<how>\S+ rams) (?P<target>{UNIT}){_WHERE}, {_ODDS}, {DIE}", ("{how}", *_SHOWN)),
    Phrase(
        rf"(?P<how>\S+ rams) {UNIT}(?P<rest>.*?), {DIE}: no effect",
        "roll",
        "miss",
        "no effect on {unit}",
        ("{how}", "{rest}"),
    ),
    Phrase(
        rf"(?P<how>\S+ rams) {UNIT}(?P<rest>.*?), {DIE}(?:: (?:destroyed|disabled))?",
        "roll",
        outcome="{how} {unit}",
        working=("{how}", "{rest}"),
    ),
    *_check(
        rf"{UNIT} (?P<needs>needs \d or more)",
        ("{needs}",),
        ("safe", "miss", "are safe"),
        ("disabled", "disabled", "disabled"),
        ("stuck", "disabled", "stuck"),
    ),
    *_check(
        rf"{UNIT} (?P<where>in \S+) (?P<needs>needs \S+)",
        ("{where}", "{needs}"),
        ("free", "gain", "come free"),
        ("still disabled", "disabled", "still disabled"),
    ),
    Phrase(r"\S+ explodes", "aside", cause="Missile {text}"),
    Phrase(r"(?P<who>\S+) detonates, .+", "aside", cause="{who} detonates"),
    Phrase(r".+ moves? into .+|.+ is beyond the blast", "aside"),
    Phrase(r".+ gains nothing from .+|This counts in turn .+|Note: this belongs to .+", "aside"),
    Phrase(
        rf"{UNIT} enters (?P<mine>[^\s,]+)(?:, which (?P<needs>.+?), {DIE})?: it stays quiet",
        "roll",
        "miss",
        "{mine} stays quiet under {unit}",
        ("{needs}",),
    ),
    Phrase(
        rf"{UNIT} enters (?P<mine>[^\s,]+)(?:, which (?P<needs>.+?), {DIE})?: it goes off",
        "roll",
        "harm",
        "{mine} goes off under {unit}",
        ("enters {mine}", "{needs}"),
        title="Mine",
    ),
    Phrase(
        rf"The mine under {UNIT} \(house\), {DIE}",
        "roll",
        "harm",
        "it goes off under {unit}",
        ("damage (house)",),
        title="Mine",
    ),
    Phrase(
        rf"(?P<by>\S+) at (?P<what>.+?), (?P<needs>needing .+), {DIE}: miss(?:ed)?",
        "statement",
        "miss",
        "{by} misses {what}",
        ("{needs} · {die}",),
    ),
    Phrase(
        rf"(?P<by>\S+) at (?P<what>.+?), (?P<needs>needing .+), {DIE}: (?P<verb>hit|stop)(?:ped)?",
        "statement",
        "harm",
        "{by} {verb}s {what}",
        ("{needs} · {die}",),
    ),
    Phrase(rf"{UNIT} is hit, {DIE}: shot down", "statement", "kill", "{unit} shot down", ("{die}",)),
    Phrase(r"(?:Not fired|Fired only in part): .+", "statement", "quiet"),
)
