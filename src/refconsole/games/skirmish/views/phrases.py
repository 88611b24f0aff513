"""The patterns by which the log's digest reads the skirmish's sentences.

Saved sessions keep the sentences that they were written with, so never remove a pattern.
"""

from refconsole.engine.views.phrases import DIE, UNIT, Phrase

_ATTACK = rf"(?P<who>\S+) (?P<deed>shoots|strikes)(?: at)? {UNIT}(?P<how>[^:]*): (?P<needs>.+); {DIE}"
_WORKING = ("{who} {deed}{how}", "{needs}")
_GRAPPLE = rf"(?P<who>\S+) (?P<deed>grapples) {UNIT}(?P<how>[^:]*): (?P<needs>.+); {DIE}"
_BLOCK = rf"{UNIT} tries to block (?P<who>\S+): (?P<needs>.+); {DIE}"
_TEST = rf"{UNIT} makes a test(?P<against>[^:]*): (?P<needs>.+); {DIE}"
_DAMAGE = r"(?:Hurt by (?P<by>\S+): )?(?:Damage (?P<dice>[^,]+), (?P<sum>[^:]+): )?"
_LEFT = r"with (?P<left>\d+ of \d+) Vitality left"

PHRASES = (
    Phrase(f"{_ATTACK}: miss", "roll", "miss", "{who} misses {unit}", _WORKING),
    Phrase(f"{_ATTACK}: hit", "roll", "harm", "{who} hits {unit}", _WORKING),
    Phrase(f"{_ATTACK}: critical", "roll", "harm", "{who} hits {unit}", _WORKING, title="Critical"),
    Phrase(f"{_ATTACK}: fumble", "roll", "miss", "{who} misses {unit}", _WORKING, title="Fumble"),
    Phrase(f"{_GRAPPLE}: (?:hit|critical)", "roll", "disabled", "{who} holds {unit}", _WORKING),
    Phrase(f"{_GRAPPLE}: (?:miss|fumble)", "roll", "miss", "{who} fails to hold {unit}", _WORKING),
    Phrase(f"{UNIT} is held, and marked immobilized", "effect", "disabled", "{unit} is immobilized"),
    Phrase(f"{_BLOCK}: blocked", "effect", "miss", "{unit} blocks {who}", ("shield", "{needs}")),
    Phrase(f"{_BLOCK}: not blocked", "roll", "plain", "{unit} fails to block", ("not blocked", "{needs}")),
    Phrase(f"{_TEST}: (?P<end>.*success)", "roll", "gain", "{unit}'s test{against}: {end}", ("{needs}",)),
    Phrase(f"{_TEST}: (?P<end>.+)", "roll", "miss", "{unit}'s test{against}: {end}", ("{needs}",)),
    Phrase(
        f"{_DAMAGE}{UNIT} takes 0, {_LEFT}",
        "effect",
        "miss",
        "{unit} takes no damage",
        ("damage {dice}", "{sum}"),
    ),
    Phrase(
        rf"{_DAMAGE}{UNIT} takes (?P<taken>\d+), {_LEFT}",
        "effect",
        "harm",
        "{unit} takes {taken}, {left} left",
        ("damage {dice}", "{sum}"),
    ),
    Phrase(rf"{UNIT} is (?:down|dead)", "effect", "kill"),
    Phrase(rf"{UNIT} (?:heals \d.+|is back in the fight)", "effect", "gain"),
    Phrase(r"\S+ has a Negative Die .+", "statement", "disabled"),
    Phrase(r"\S+ has a Positive Die .+", "statement", "gain"),
    Phrase(r"\S+ has the condition .+", "statement", "disabled"),
    Phrase(r"(?P<who>\S+) takes aim, .+", "statement", "gain", "{who} takes aim"),
    Phrase(r".+ flees? the fight", "statement", "disabled"),
    Phrase(r"Back for the next fight: .+", "statement", "arrival"),
    Phrase(r"Off the roster: .+|\S+ is no longer aiming|\S+ has \S+ -?\d+ \(.+\)", "statement", "quiet"),
    Phrase(r"\S+ (?:attacks while immobilized|does not attack, since .+)|The difficulty is .+", "aside"),
    Phrase(r".+ attack out of turn; .+", "aside"),
    Phrase(r"\d+ points? to .+", "repeat"),
    Phrase(
        r"\S+ (?:wounds \S+ instead|attacks out of turn; .+|has already .+|does not try to block)", "aside"
    ),
)
