"""Every game has these actions. Each game defines its own `next` and `end`."""

from refconsole.engine.actions import ending, lots, objectives, players, referee, roster, time
from refconsole.engine.board import events, scenario_events
from refconsole.engine.bundle import PHONES_OPTION, Bundle, actions_in, events_in
from refconsole.engine.rules.features import FEATURE_STATUS
from refconsole.engine.rules.hiding import AUTO_REVEAL

SHARED_BUNDLE = Bundle(
    actions=actions_in(roster, referee, players, objectives, lots, time, ending),
    events=events_in(events, scenario_events),
    feature_facts=(FEATURE_STATUS,),
    options=(AUTO_REVEAL, PHONES_OPTION),
)
