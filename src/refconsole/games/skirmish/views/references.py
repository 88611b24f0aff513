"""The rules in brief, for `help` and the printed reference page."""

from attrs import evolve

from refconsole.engine.fact import spell_value
from refconsole.engine.model.shown import Reference
from refconsole.engine.text.words import listed
from refconsole.games.skirmish.model.game_data import CHARACTER, OPPONENT, RollKind, Rules
from refconsole.games.skirmish.model.state import Fight
from refconsole.games.skirmish.rules.adding_units import is_house_foe, type_name
from refconsole.games.skirmish.rules.d20 import STACKING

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
        "The highest initiative acts first. In a tie, the combatant who was added first acts first.",
        "An attack out of turn, or a second attack in a turn, is allowed. The log notes it.",
        "A combatant who joins after its place in the order has passed first acts in the next round.",
        "A side or player scores the Vitality that it takes from enemies. The last side standing wins.",
    ),
)


def references(state: Fight, in_play_only: bool) -> list[Reference]:
    pages = [_rolls(state.rules), _criticals(state.rules), _situations(state), _marks(state.rules)]
    if not in_play_only:
        pages += [_weapons(state.rules), _combatants(state.rules), _foes(state)]
    return [*(_with_changes(state, page) for page in pages), _ROUNDS]


def mark_summary(rules: Rules, word: str) -> str:
    """Such as `Negative when shot at, Positive when struck`."""
    mark = rules.marks[word]
    attacking = "attacking, unless the target has it too" if mark.void_if_shared else "attacking"
    cases: tuple[tuple[str | None, RollKind, str], ...] = (
        (mark.attacking, "shot", attacking),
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
    note = f"This scenario changes {listed(changed)}: those are its own values."
    return evolve(page, notes=(*page.notes, note)) if changed else page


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
            "The gap is the opponent's HD (Hit Dice) minus the character's Level."
            " It is never below 0, and is 0 between two characters or two opponents (house).",
            f"Each of an opponent's attributes is {rules.opponent_attribute} + HD.",
            "Once a round (house), a combatant with a shield may try to block a hit."
            " That is a Physique test, with the gap as its Difficulty.",
            "Armor reduces damage, but never below 0 (house). A combatant with no Vitality left is down.",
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
            "An effect of N rounds lasts for the next N turns of the combatant who rolls the extra die."
            " A turn that has already begun does not count (house).",
        ),
    )


def _situations(state: Fight) -> Reference:
    if state.option(STACKING.name) == "on":
        left = f"each one that is left adds a d20, up to {state.rules.most_extra_dice}"
    else:
        left = "any that are left add one d20 in all"
    return Reference(
        topic="situations",
        title="Positive and Negative Dice",
        header=("With", "When", "Shot", "Melee", "Test"),
        rows=tuple(
            (word, situation.meaning, *((situation.sign(kind) or "-").capitalize() for kind in _KINDS))
            for word, situation in state.rules.situations.items()
        ),
        notes=(
            "For a situation that is not listed, write with positive or with negative.",
            "Roll an extra d20. Keep the better outcome for a Positive Die and the worse for a Negative Die,"
            " whatever the numbers. From best to worst, the outcomes are critical, hit, miss and fumble.",
            f"Positive and Negative Dice cancel one for one, and {left}."
            " They never apply to damage rolls (house).",
        ),
    )


def _marks(rules: Rules) -> Reference:
    return Reference(
        topic="marks",
        title="Marks, which count without being named",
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
            "The axe is the two-handed axe."
            f" A weapon that is not listed does {rules.defaults.damage}, unless you give it dice (house).",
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
        notes=(
            "A fact that is not listed has the default that help combatants shows."
            " A scenario can add its own types, under rules.types.",
        ),
    )
