"""These rules place lasting effects on units, and count down their turns."""

from collections.abc import Collection
from functools import cache

from refconsole.engine.board.scenario_events import EffectEnded, EffectPlaced, EffectShortened
from refconsole.engine.board.state import S, State
from refconsole.engine.fact import Fact, FactHolder
from refconsole.engine.model.log import Gist
from refconsole.engine.model.things import Effect
from refconsole.engine.table import Table
from refconsole.engine.text.words import counted, joined

MOST_ROUNDS = 9_999


def add_effect(table: Table[S], effect: Effect, working: str) -> None:
    table.emit(EffectPlaced(effect))
    word = table.state.game.turns.word
    lasts = f"for {counted(effect.rounds, word)}" if effect.rounds else "until it is taken off"
    remark = joined(effect.id, working)
    gist = Gist("gain" if effect.sign == "positive" else "disabled")
    table.say(f"{effect.unit} has {effect.with_article} {lasts} ({remark}).", gist=gist)


def wear_effects(table: Table[S], labels: Collection[str]) -> None:
    """As these units' turn ends, take one off each effect that it began with."""
    for effect in list(table.state.effects.values()):
        if effect.running and effect.rounds and effect.unit in labels:
            _put_rounds(table, effect.id, effect.rounds - 1)


def end_effect(table: Table[S], effect: Effect) -> None:
    table.emit(EffectEnded(effect.id))
    table.say(f"{effect.unit}'s {effect} ends ({effect.id}).")


def drop_effects(table: Table[S], label: str) -> None:
    """End all of a unit's effects, and log nothing."""
    table.emit(*(EffectEnded(effect.id) for effect in table.state.effects_on(label)))


def effect_facts(state: State) -> dict[str, FactHolder]:
    length = _length(state.game.turns.word)
    return {word: FactHolder((length,), state.effect_units.get(word, ())) for word in state.effects}


def _put_rounds(table: Table[S], effect: str, rounds: int) -> None:
    if rounds:
        table.emit(EffectShortened(effect, rounds))
    else:
        end_effect(table, table.state.effects[effect])


@cache
def _length(word: str) -> Fact[State]:
    return Fact(
        name=f"{word}s",
        help=f"How many {word}s the effect has left. At 0 it ends.",
        high=MOST_ROUNDS,
        get=lambda state, effect: state.effects[effect].rounds or "unlimited",
        put=_put_rounds,
    )
