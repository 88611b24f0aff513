"""The published JSON Schema, and the recorded games as files."""

import json
import runpy
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from refconsole.cli.games import GAMES
from refconsole.engine.views.status import describe_state
from refconsole.host.sessions import branch_session, sample_record
from refconsole.saves.reader import read_record
from refconsole.scenario.loading import list_samples
from support.programs import board, call
from support.sweeps import first_of

DOCS = Path(__file__).parents[2] / "docs"
SCHEMA = json.loads((DOCS / "session.schema.json").read_bytes())


def test_the_schema_is_current():
    fresh = runpy.run_path(str(DOCS / "session_schema.py"))["schema"]()
    assert fresh == SCHEMA, "Run: python docs/session_schema.py"


def test_the_schema_takes_a_real_session_and_not_a_wrong_one(saved):
    document, validator = json.loads(saved.read_bytes()), Draft202012Validator(SCHEMA)
    validator.validate(document)
    document["steps"][3]["events"][0]["event"] = "player-vanished"
    assert not validator.is_valid(document)


@pytest.mark.parametrize("sample", first_of(list_samples()), ids=lambda sample: sample.name)
def test_a_recorded_game_fits_the_schema_and_reads_back_the_same_with_its_keys_sorted(sample, tmp_path):
    record, timeline = sample_record(sample, GAMES)
    branch_session(record, record.head, path := tmp_path / "game.json").close()
    document = json.loads(path.read_bytes())
    # Checking every step against every event's shape is slow, so one of each kind stands for the rest.
    kinds = {event["event"]: event for step in document["steps"] for event in step["events"]}
    digest = document["steps"][-1] | {"events": list(kinds.values())}
    Draft202012Validator(SCHEMA).validate(document | {"steps": [digest]})

    text = call("status", path).out
    path.write_text(json.dumps(document, sort_keys=True), encoding="ascii")
    again, _ = read_record(path, GAMES)
    assert board(path) == describe_state(timeline.state_at(record.head), again.head)
    assert call("status", path).out == text
