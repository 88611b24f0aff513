"""The six victory levels of an Ogre's attack on a command post."""

from refconsole.engine.game import Verdict
from refconsole.engine.rules.victory import is_over
from refconsole.games.ogre.model.state import Board
from refconsole.games.ogre.rules.weapons import usual_weapon, working_count

_GRADES = _COMPLETE, _PLAIN, _MARGINAL = "complete {} victory", "{} victory", "marginal {} victory"


def strength_left(state: Board) -> int:
    """The attack strength that the defense still has on the table."""
    total = 0
    for unit in state.in_play():
        if not state.are_friends(unit.side, state.sides[0]):
            usual = usual_weapon(state, unit.label, "turn")
            weapons = [usual] if usual else state.weapons(unit.label).values()
            total += sum(each.attack * working_count(unit, each) for each in weapons if each.use != "overrun")
    return total


def verdict(state: Board, by_terms: Verdict | None) -> Verdict | None:
    """A game that has levels is never judged on points."""
    if not (found := _level(state)):
        return by_terms
    level, is_final = found
    if by_terms and not (by_terms.is_by_score or is_final):
        return by_terms
    return level if is_final or is_over(state) else None


def levels(state: Board) -> list[str]:
    grades = _GRADES if state.rules.victory.levels else ()
    return [grade.format(winner) for winner in ("Ogre", "defense") for grade in grades]


def level_now(state: Board) -> str:
    found = _level(state)
    return found[0].result if found else ""


def _level(state: Board) -> tuple[Verdict, bool] | None:
    """The level as things stand, and whether it ends the game. The first side attacks."""
    if not state.rules.victory.levels:
        return None
    attacker = state.camp_of(state.sides[0])
    forces = [unit for unit in state.units.values() if unit.is_force]
    ogres = [unit for unit in forces if state.camp_of(unit.side) == attacker and unit.kind == "ogre"]
    defenders = [unit for unit in forces if state.camp_of(unit.side) != attacker]
    posts = [unit for unit in defenders if unit.kind == "post"]
    if not ogres or not posts:
        return None
    if all(unit.lost for unit in defenders):
        return Verdict(_COMPLETE.format("Ogre"), attacker), True
    is_gone, is_lost = all(ogre.gone for ogre in ogres), all(ogre.lost for ogre in ogres)
    if all(post.lost for post in posts):
        grade = _PLAIN if is_gone and not is_lost else _MARGINAL
        return Verdict(grade.format("Ogre"), attacker), is_gone
    grade = _MARGINAL
    if is_lost:
        grade = _COMPLETE if strength_left(state) >= state.rules.victory.strength else _PLAIN
    return Verdict(grade.format("defense"), state.camp_of(posts[0].side)), is_gone
