"""Terminals that join a game: what each may do, and that the holder does it once."""

import json
import os
import shutil
import stat
from contextlib import ExitStack, closing, suppress
from multiprocessing.connection import Client

import pytest

from refconsole.cli.games import GAMES
from refconsole.engine import limits
from refconsole.engine.dice.questions import with_answers
from refconsole.engine.refusal import Refusal
from refconsole.host.joining.joined import JoinedHost
from refconsole.host.phones.door import read_sign
from refconsole.host.sessions import branch_session, open_session, sample_record
from refconsole.play.seats.outcomes import recent_outcomes
from refconsole.scenario.loading import list_samples
from refconsole.web.live.pages import Pages
from support.phones import DirectPhone, eventually
from support.programs import LineMode, board, call, play
from support.sweeps import first_of

SETUP = "player ann on red", "player bob on blue", "add 6 hvy to ann", "add mk3 to bob", "add 2 gev to bob"
ATTACK = "fire hvy{} at ogre1.treads"


@pytest.fixture
def path(tmp_path):
    play(tmp_path / "game.json", *SETUP)
    return tmp_path / "game.json"


@pytest.fixture
def holder(path):
    with closing(open_session(path, GAMES)) as host:
        host.keep_in_touch()
        yield host


@pytest.fixture
def join(path):
    with ExitStack() as stack:
        yield lambda name=None, player=None: stack.enter_context(
            closing(JoinedHost(path, GAMES, name, player))
        )


def do(host, *lines):
    for line in lines:
        reply = host.submit(line)
        assert reply.ok, (line, reply.error)
    return reply


def steps(path):
    """The command and the actor of each step after the set-up."""
    saved = json.loads(path.read_bytes())["steps"][len(SETUP) + 1 :]
    return [(each["command"].replace('"', ""), each.get("actor")) for each in saved]


def test_an_assistants_lines_go_straight_in_under_their_name(holder, join, path):
    do(holder, "option phones off")
    sam = join("Sam")
    assert "treads" in do(sam, ATTACK.format(1) + " 5").log[-1].text
    assert "force" in sam.submit(ATTACK.format(1) + " 5").error
    do(sam, ATTACK.format(1) + " 5 force", "hide gev1", "end")
    assert [actor for _, actor in steps(path)] == [None, *["Sam"] * 4]
    assert "gev1" in sam.state.units and sam.state == holder.state
    assert holder.company == ["Sam"]


@pytest.mark.parametrize("sample", first_of(list_samples()), ids=lambda sample: sample.title)
def test_an_assistant_can_make_the_steps_of_a_recorded_game(sample, join, path):
    record, _ = sample_record(sample, GAMES)
    path.unlink()
    with closing(branch_session(record, 0, path)) as host:
        host.keep_in_touch()
        sam = join("Sam")
        for step in record.line_to(record.head)[1:15]:
            entry = record.entries[step]
            do(sam, entry.command, *map(str, entry.answers))
            assert host.record.entries[-1].events == entry.events, with_answers(entry.command, entry.answers)


def test_each_terminal_has_its_own_question_even_under_one_name(holder, join, path):
    first, second = join("Sam"), join("Sam")
    for number, host in enumerate((holder, first, second), 1):
        do(host, ATTACK.format(number))
    assert "A question is open" in first.submit("end").error
    for host in (first, holder, second):
        assert host.question
        do(host, "5")
        assert host.question is None
    assert steps(path) == [(ATTACK.format(2), "Sam"), (ATTACK.format(1), None), (ATTACK.format(3), "Sam")]


def test_a_question_that_was_left_open_holds_nothing_up_and_can_be_taken_up_again(holder, join, path):
    assert call("run", path, "--join", "--name", "Sam", stdin="fire hvy1-2 at ogre1.treads 5").status == 0
    eventually(lambda: not holder.company)
    assert DirectPhone(holder, "ann").declare(ATTACK.format(1) + " 1")["status"] == "waiting"
    do(holder, "reject")
    sam = join("Sam")
    do(sam, "6", "fire hvy3-4 at ogre1.treads 5")
    do(holder, "end")
    assert board(path)["units"]["ogre1"]["treads"] == 37
    assert "Sent back" in sam.submit("status").notice


def test_an_assistant_undoes_only_their_own_newest_step(holder, join):
    sam = join("Sam")
    do(sam, "note mine")
    do(holder, "note the referee's")
    assert "only a step of your own" in sam.submit("undo").error
    do(sam, "note mine again")
    do(holder, ATTACK.format(1))
    assert "only a step of your own" in sam.submit("undo 2").error
    assert "mine again" in do(sam, "undo").notice
    do(holder, "5")
    assert [holder.record.entries[step].actor for step in holder.play.line[-3:]] == ["Sam", None, None]


def test_a_player_declares_as_from_a_phone_and_an_assistant_rules(holder, join, path):
    ann, sam = join(player="ann"), join("Sam")
    assert "not yours" in ann.submit("fire gev1 at hvy1 5").error
    do(ann, ATTACK.format(1), "5", ATTACK.format(2) + " 5", ATTACK.format(3) + " 5", "cancel", "done")
    assert (len(ann.awaited), steps(path)) == (2, [])
    assert "still wait" in sam.submit("end").error
    do(sam, "approve", "reject Out of range")
    assert "Out of range" in ann.submit("status").notice
    do(holder, "option phones trusted")
    do(ann, ATTACK.format(2) + " 5")
    assert [actor for _, actor in steps(path)] == ["ann", None, "ann"]
    do(holder, "uninvite ann")
    assert not ann.submit(ATTACK.format(4) + " 5").ok


@pytest.mark.parametrize(
    "lines",
    [["uninvite ann"], ["uninvite all", "rematch"], ["remove ann", "undo"], ["rename ann Cy", "undo"]],
)
def test_a_player_whose_link_has_stopped_can_join_again_only_once_invited(holder, join, lines):
    join(player="ann").close()
    do(holder, *lines)
    holder.close()
    with closing(open_session(holder.path, GAMES)) as again:
        again.keep_in_touch()
        with pytest.raises(Refusal, match=r"withdrawn your seat\. Ask them to type invite ann"):
            JoinedHost(again.path, GAMES, player="ann")
        assert not again.record.seats.invitations
        do(again, "invite ann")
        with closing(JoinedHost(again.path, GAMES, player="ann")) as ann:
            do(ann, "done")


def test_a_player_gives_the_die_that_the_referee_asks_for_but_is_not_interrupted(holder, join, path):
    ann = join(player="ann")
    do(holder, ATTACK.format(1))
    ann.front_end.is_typing = lambda: True
    do(ann, "status")
    assert ann.question is None
    ann.front_end.is_typing = lambda: False
    do(ann, ATTACK.format(2) + " 1", "5")
    assert steps(path) == [(ATTACK.format(1), None)]


def test_whatever_is_not_allowed_is_refused_and_touches_no_file(holder, join, path, monkeypatch):
    monkeypatch.chdir(path.parent)
    ann, sam = join(player="ann"), join("Sam")
    before = set(path.parent.iterdir())
    for_nobody = (
        "save-as x",
        "rematch",
        "import x",
        "serve",
        "invite bob",
        "amend 3 note x",
        "goto 1",
        "redo",
        "sheets links",
    )
    for_assistants = (
        "sheets",
        "report",
        "export red to x",
        "history gev1",
        "queue",
        "discarded",
        "note x",
        "undo",
    )
    for host, line in [
        *((sam, each) for each in for_nobody),
        *((ann, each) for each in for_nobody + for_assistants),
    ]:
        assert "Only the referee" in host.preview(line).error, line
        assert "Only the referee" in host.submit(line).error, line
    assert "whose console holds the game" in sam.submit("amend 1 roll 6").error
    assert set(path.parent.iterdir()) == before
    assert call("run", path, "--join", stdin="sheets\nreport\nexport red to x\nhistory gev1").status == 0
    assert len(set(path.parent.iterdir()) - before) == 3


@pytest.mark.parametrize(
    ("flags", "reason"),
    [
        (("--join", "--name", "Ann"), "is a player"),
        (("--join", "--name", " "), "empty"),
        (("--join", "--name", "a\x1bb"), "control character"),
        (("--join", "--as", "red"), "is a side"),
        (("--join", "--as", "@sam"), "no player"),
        (("--as", "ann"), "go with --join"),
    ],
)
def test_a_wrong_name_is_refused(holder, path, flags, reason):
    outcome = call("run", path, *flags)
    assert (outcome.status, reason in outcome.err) == (2, True), outcome


def test_the_holder_checks_what_is_sent_to_it_directly(holder, path):
    address, key = read_sign(path)

    def replies(*messages, key=key, seat="@Sam"):
        with Client(address) as connection:
            connection.send_bytes(json.dumps({"type": "Joining", "key": key, "seat": seat}).encode())
            yield json.loads(connection.recv_bytes())
            for message in messages:
                connection.send_bytes(message)
                while "company" in (reply := json.loads(connection.recv_bytes()))["body"]:
                    pass
                yield reply

    def line(command, given_id=None):
        body = {
            "type": "FromSeat",
            "player": "@Sam",
            "salt": "",
            "id": given_id or command[:20],
            "command": command,
        }
        return json.dumps({"type": "Request", "number": 1, "body": body}).encode()

    def error(message, **how):
        return list(replies(message, **how))[-1]["body"]["error"]

    assert next(replies(key="0"))["status"] == 403
    assert "Only the referee" in error(line(f"export red to {path}.csv"))
    assert "Only the referee" in error(line("note as an assistant"), seat="ann")
    assert "the limit is 2,000" in error(line("note " + "x" * 2_000))
    assert "terminal is 100" in error(line("note " + "y " * 100))
    for message in (b"\xff", b"[" * 8_000, b"{}"):
        assert "JSON that is wanted" in error(message)
    # Windows closes the pipe on the sender before it has all been sent.
    with suppress(BrokenPipeError):
        assert "at most 16,384 bytes" in error(line("note too large") + b" " * limits.REQUEST_BYTES)
    assert any(each["status"] == 429 for each in replies(*[line("note once", "same")] * 2_000))
    assert steps(path) == [("note once", "Sam")]


@pytest.mark.skipif(os.name == "nt", reason="needs Unix permissions")
def test_only_those_who_may_write_the_file_can_read_the_key_or_connect(holder, path):
    for mode, wanted in ((0o644, 0o600), (0o664, 0o660)):
        path.chmod(mode)
        holder.keep_in_touch()
        ways_in = path.with_name(".game.json.door"), path.parent / read_sign(path)[0]
        assert [stat.S_IMODE(each.stat().st_mode) for each in ways_in] == [wanted] * 2
    holder.close()
    assert not any(each.exists() for each in ways_in)


def test_a_copy_of_the_folder_does_not_lead_to_the_game(holder, path, tmp_path_factory):
    copy = tmp_path_factory.mktemp("copy")
    for name in (path.name, ".game.json.door"):
        shutil.copy(path.with_name(name), copy)
    with pytest.raises(Refusal, match="No console holds"):
        JoinedHost(copy / path.name, GAMES)


def test_terminals_follow_the_game_to_a_new_file_and_to_a_new_holder(holder, join, path):
    sam, ann = join("Sam"), join(player="ann")
    do(holder, f"save-as {path.with_name('later.json')}")
    do(sam, "note moved", "fire hvy1-2 at ogre1.treads 5")
    do(ann, "status")
    holder.close()
    eventually(lambda: not (sam.has_holder or ann.has_holder))
    assert "Nothing was done" in ann.submit("done").error
    with closing(sam.take_over(by_force=False)) as new:
        new.keep_in_touch()
        do(new, "6")
        eventually(lambda: ann.has_holder)
        do(ann, "done")
    assert ann.state.units["ogre1"].treads == 37


def test_a_line_that_could_not_be_saved_is_done_once_when_it_is_given_again(holder, join, path, monkeypatch):
    def fail(*_, **__):
        raise OSError("The disk is full")

    sam = join("Sam")
    with monkeypatch.context() as patch:
        patch.setattr("refconsole.saves.session_file.write_durably", fail)
        assert "not saved" in sam.submit("note once").error
    holder.saver.look_after()
    do(sam, "note once")
    assert steps(path) == [("note once", "Sam")]


def test_line_mode_is_joined_with_no_serve_and_exits_with_2_without_a_holder(path):
    assert call("run", path, "--join").status == 2
    with LineMode(path) as holding:
        holding.say("hide gev1")
        with LineMode(path, "--join", "--as", "ann") as ann:
            assert list(ann.say("status")["state"]["units"])[-2:] == ["ogre1", "gev2"]
            assert ann.say(ATTACK.format(1))["question"]
            holding.kill()
            assert "No console holds" in ann.say("5")["error"]
            assert ann.wait(30) == 2
    assert call("run", path).status == 0


def test_a_deputy_with_no_side_sees_the_public_board_and_is_in_no_standings(holder):
    do(holder, "hide gev1 hvy6")
    for name in ("ann", "red", "all"):
        assert "has no side" in holder.submit(f"invite {name} assistant").error
    sam = DirectPhone(holder, "sam", "assistant")
    assert not {"gev1", "hvy6"} & set(sam.state()["units"])
    assert sam.declare(ATTACK.format(1) + " 5")["status"] == "done"
    assert sam.declare("end")["status"] == sam.declare("done")["status"] == "refused"
    assert "sam" not in json.dumps(sam.state())
    pages = Pages(holder.record, holder.play.timeline)
    assert "deputy" in pages.of_seat(pages.seating.seat("sam")).page()
    assert "no longer works" in do(holder, "player sam on red").notice
    do(holder, "invite kim assistant", "uninvite kim")


def test_an_assistant_and_a_namesake_are_told_apart(holder, join):
    assistant = join("sam")
    do(holder, "option phones trusted", "player sam on red", "give hvy1 to sam", "invite sam")
    do(assistant, "add gev to bob as lurker hidden")
    assert not recent_outcomes(holder.phones.seating, holder.phones.seating.seat("sam"), 9)
    assert DirectPhone(holder, "sam").declare(ATTACK.format(1) + " 5")["status"] == "done"
    assert "only a step of your own" in assistant.submit("undo").error


def test_an_assistant_who_answers_a_question_is_told_what_came_of_it(holder, join):
    reply = do(join("Sam"), ATTACK.format(1), "5")
    assert "treads" in reply.log[-1].text and not reply.notice


def test_an_assistant_can_cancel_after_the_console_has_rolled(holder, join):
    sam = join("Sam")
    do(sam, "fire hvy1-2 at ogre1.treads ?")
    assert sam.question
    assert "Cancelled" in do(sam, "cancel").notice
    assert not (sam.question or holder.record.seats.declarations)
    assert [each.by for each in holder.record.discarded[-1].answers] == ["console"]


def test_a_terminal_is_told_of_a_rematch_once(holder, join):
    ann, twin = join(player="ann"), join(player="ann")
    assert not (do(ann, "status").notice or do(twin, "status").notice)
    do(holder, "rematch swap")
    assert do(ann, "status").notice == "The referee has begun a rematch."
    assert (ann.view.viewer.side, do(ann, "status").notice) == ("blue", "")
