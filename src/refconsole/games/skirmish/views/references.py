"""The rules in brief, for `help` and the printed reference page."""

from msgspec.structs import replace

from refconsole.engine.parameters.facts import spell_value
from refconsole.engine.text.words import listed
from refconsole.engine.views.data import Reference
from refconsole.games.skirmish.model.game_data import CHARACTER, OPPONENT, RollKind, Rules
from refconsole.games.skirmish.model.state import Fight
from refconsole.games.skirmish.rules.combatant_types import is_house_foe, type_name
from refconsole.games.skirmish.rules.extra_dice import STACKING

_KINDS: tuple[RollKind, ...] = ("shot", "melee", "test")
_SHOWN_IN = {
    "rolls": ("opponent_attribute", "rapid_fire_penalty"),
    "criticals": ("effect_rounds",),
    "situations": ("situations", "most_extra_dice"),
    "marks": ("marks",),
    "weapons": ("weapons",),
    "combatants": ("defaults",),
    "foes": ("types",),
}
_ROUNDS = Reference(
    topic="rounds",
    title="Rounds and the result (house)",
    notes=(
        "Turns go by initiative, and among equals by who was added first.",
        "Attacking out of turn, or twice, only earns a note in the log.",
        "A newcomer whose place has gone by acts from the next round.",
        "A side or player scores the Vitality that it takes from enemies. The last side standing wins.",
    ),
)


def references(state: Fight, *, in_play_only: bool) -> list[Reference]:
    pages = [_rolls(state.rules), _criticals(state.rules), _situations(state), _marks(state.rules)]
    if not in_play_only:
        pages += [_weapons(state.rules), _combatants(state.rules), _foes(state)]
    return [*(_with_changes(state, page) for page in pages), _ROUNDS]


def mark_summary(rules: Rules, word: str) -> str:
    """Such as `Negative when shot at, Positive when struck`."""
    mark = rules.marks[word]
    cases: tuple[tuple[str | None, RollKind, str], ...] = (
        (
            mark.attacking,
            "shot",
            "attacking, unless the target has it too" if mark.void_if_shared else "attacking",
        ),
        (mark.shot_at, "shot", "shot at"),
        (mark.struck, "melee", "struck"),
    )
    return ", ".join(
        f"{sign.capitalize()} when {when}"
        for situation, kind, when in cases
        if situation and (sign := rules.situations[situation].sign(kind))
    )


def _with_changes(state: Fight, page: Reference) -> Reference:
    changed = [key for key in _SHOWN_IN[page.topic] if key in state.scenario.rules]
    if not changed:
        return page
    return replace(
        page, notes=(*page.notes, f"This scenario changes {listed(changed)}: those are its own values.")
    )


def _rolls(rules: Rules) -> Reference:
    penalty = rules.rapid_fire_penalty
    return Reference(
        topic="rolls",
        title="Rolling a d20",
        header=("", "A character", "An opponent"),
        rows=(
            ("Uses", "Physique to strike, Agility to shoot", "the target's Agility"),
            ("Hit", "over the gap, up to the attribute", "roll + gap is over the attribute"),
            ("Critical", "a hit of exactly the attribute", "20"),
            ("Fumble", "20", "1"),
            ("Each extra shot", f"Difficulty +{penalty}", f"roll -{penalty}"),
        ),
        notes=(
            "The gap is the opponent's HD less the character's Level."
            " It is never below 0, and is 0 between two of a kind (house).",
            f"An opponent's attributes are {rules.opponent_attribute} + HD.",
            "A shield has one try a round (house) to block a hit, on a Physique test against the gap.",
            "Armor reduces damage, but never below 0 (house). Whoever has no Vitality left is down.",
        ),
    )


def _criticals(rules: Rules) -> Reference:
    rounds = f"for {rules.effect_rounds} rounds"
    return Reference(
        topic="criticals",
        title="Criticals and fumbles",
        header=("After", "Answer", "Does"),
        rows=(
            ("Critical", "max", "The weapon's maximum, plus a damage roll"),
            ("Critical", "positive", f"Damage, and a Positive Die against this target {rounds}"),
            ("Critical", "negative", f"Damage, and the target has a Negative Die {rounds}"),
            ("Fumble", "wound", "Damage to the fumbler or an ally"),
            ("Fumble", "negative", f"The fumbler has a Negative Die {rounds}"),
            ("Fumble", "positive", f"One enemy has a Positive Die against the fumbler {rounds}"),
        ),
        notes=(
            "An effect of N rounds ends with its roller's Nth turn that begins after it was placed (house).",
        ),
    )


def _situations(state: Fight) -> Reference:
    if state.option(STACKING.name) == "on":
        left = f"each that is left adds a d20, up to {state.rules.most_extra_dice}"
    else:
        left = "what is left adds one d20"
    return Reference(
        topic="situations",
        title="Positive and Negative Dice",
        header=("With", "When", "Shot", "Melee", "Test"),
        rows=tuple(
            (word, situation.meaning, *((situation.sign(kind) or "-").capitalize() for kind in _KINDS))
            for word, situation in state.rules.situations.items()
        ),
        notes=(
            "positive and negative stand for any other situation.",
            "Keep the better or worse outcome, whatever the numbers: critical, hit, miss, fumble.",
            f"They cancel one for one, and {left}. They never touch damage (house).",
        ),
    )


def _marks(rules: Rules) -> Reference:
    return Reference(
        topic="marks",
        title="Marks, which apply unasked",
        header=("Mark", "The attacker's die"),
        rows=tuple((mark, mark_summary(rules, mark)) for mark in rules.marks),
    )


def _weapons(rules: Rules) -> Reference:
    return Reference(
        topic="weapons",
        title="Weapons",
        header=("Weapon", "Damage"),
        rows=tuple(rules.weapons.items()),
        notes=(
            f"The axe is the two-handed one. Any other does {rules.defaults.damage} unless told (house).",
        ),
    )


def _combatants(rules: Rules) -> Reference:
    defaults = rules.defaults
    return Reference(
        topic="combatants",
        title="Defaults for a new combatant (house)",
        header=("", "A character", "An opponent"),
        rows=(
            ("Level or HD", str(defaults.level), str(defaults.hd)),
            ("Attributes", str(defaults.attribute), f"{rules.opponent_attribute} + HD"),
            ("Vitality", "Physique + Level", f"{defaults.vitality_per_hd} x HD"),
            ("Damage", defaults.damage, defaults.damage),
            ("Armor", str(defaults.armor), str(defaults.armor)),
        ),
    )


def _foes(state: Fight) -> Reference:
    return Reference(
        topic="foes",
        title="Types of foe, for add",
        header=("Type", "Name", "Starts with", "Values"),
        rows=tuple(
            (
                code,
                type_name(state, code),
                ", ".join(f"{fact} {spell_value(value)}" for fact, value in each.facts.items()),
                "house" if is_house_foe(state, code) else "scenario",
            )
            for code, each in state.rules.types.items()
            if each.facts or code not in (CHARACTER, OPPONENT)
        ),
        notes=("Any other fact is the default. A scenario can add its own types, under rules.types.",),
    )
