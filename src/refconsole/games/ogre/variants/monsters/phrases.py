"""The patterns by which the log's digest reads the monsters' sentences."""

from refconsole.engine.views.phrases import DIE, UNIT, Phrase

_SPRAY = rf"(?P<how>\S+ sprays) {UNIT}(?P<rest>.*?), {DIE}"

PHRASES = (
    Phrase(rf"{UNIT} (?P<how>falls .+?), {DIE}", "roll", "harm", "{unit} {how}", ("{how}",), title="Fall"),
    Phrase(
        rf"(?P<who>\S+) lands on {UNIT}(?P<rest>.*?)(?:, {DIE})?: no effect \(house\)",
        "roll",
        "miss",
        "no effect on {unit} (house)",
        ("{who} lands on it{rest}",),
        "no effect on {units}",
        "Fall",
    ),
    Phrase(
        rf"(?P<who>\S+) lands on {UNIT}(?P<rest>.*?)(?:, {DIE})?",
        "roll",
        outcome="{who} lands on {unit}",
        working=("{who} lands on it{rest}",),
        title="Fall",
        cause="{who} falls on {unit}",
    ),
    Phrase(rf"{UNIT} (?P<how>regenerates \S+), {DIE}", "roll", outcome="{unit} {how}", working=("{how}",)),
    Phrase(
        f"{_SPRAY}: hallucinating",
        "roll",
        "disabled",
        "{unit} hallucinates",
        ("{how}", "{rest}"),
        "{units} hallucinate",
    ),
    Phrase(
        f"{_SPRAY}: no effect",
        "roll",
        "miss",
        "no effect on {unit}",
        ("{how}", "{rest}"),
        "no effect on {units}",
    ),
    Phrase(
        rf"(?P<how>\S+ webs) {UNIT}(?P<where>[^:,]*): (?P<held>(?:disabled|web holds).+)",
        "effect",
        "disabled",
        "{unit} webbed: {held}",
        ("{how} it{where}",),
    ),
    Phrase(
        rf"{UNIT} struggles, {DIE}: (?P<web>.+)\. It (?P<rest>.+)",
        "effect",
        "gain",
        "{unit} struggles: {web}",
        ("{rest}",),
    ),
    Phrase(rf"{UNIT} comes to its senses", "effect", "gain", many="{units} come to their senses"),
)
