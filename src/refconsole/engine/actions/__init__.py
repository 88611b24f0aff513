"""Every game has these actions. Each game defines its own `next` and `end`."""

from refconsole.engine.actions.ending import Concede, Finish
from refconsole.engine.actions.lots import Deal, Draw
from refconsole.engine.actions.objectives import Award, Claim
from refconsole.engine.actions.players import AddSide, Give, Seat
from refconsole.engine.actions.referee import Note, RollDice, SetOption, Title
from refconsole.engine.actions.roster import Add, Hide, Remove, Rename, Reveal, Set
from refconsole.engine.actions.time import LastTurn, Remind
from refconsole.engine.board import events, scenario_events
from refconsole.engine.bundle import PHONES_OPTION, Bundle, events_in
from refconsole.engine.rules.features import FEATURE_STATUS
from refconsole.engine.rules.hiding import AUTO_REVEAL

_ACTIONS = (
    Add,
    Set,
    Remove,
    Rename,
    Hide,
    Reveal,
    Note,
    Title,
    RollDice,
    SetOption,
    Seat,
    AddSide,
    Give,
    Award,
    Claim,
    Draw,
    Deal,
    Remind,
    LastTurn,
    Finish,
    Concede,
)


SHARED_BUNDLE = Bundle(
    actions=_ACTIONS,
    events=events_in(events, scenario_events),
    feature_facts=(FEATURE_STATUS,),
    options=(AUTO_REVEAL, PHONES_OPTION),
)
