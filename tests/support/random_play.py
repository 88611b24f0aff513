"""Plays a game at random from what its forms offer, and raises `Fault` at the first thing that goes wrong."""

import re
import tomllib
from collections import Counter, defaultdict
from copy import deepcopy
from functools import reduce
from itertools import count
from pathlib import Path
from random import Random

import msgspec
import tomlkit

from refconsole.cli.games import GAMES
from refconsole.commands.complete import answer_candidates, field_candidates
from refconsole.commands.draft import Draft
from refconsole.commands.help import arrival_list, briefing, objective_list
from refconsole.commands.parse import parse, read_so_far
from refconsole.commands.plain_text import board_lines, reference_lines, sheet_lines
from refconsole.engine import limits
from refconsole.engine.board.state import Bookkeeping
from refconsole.engine.parameter import Candidate
from refconsole.engine.parameters.fact_parameters import NewValue, StartingFacts, UnitFact
from refconsole.engine.parameters.facts import facts_of
from refconsole.engine.parameters.types import DiceExpression, Flag, Number, PersonName
from refconsole.engine.refusal import Incomplete, Refusal
from refconsole.engine.rules.score import breakdown, contenders
from refconsole.engine.rules.victory import has_run_out, is_over
from refconsole.engine.views.filter import ViewFilter
from refconsole.engine.views.roster import groups_of, row_of, sheet_of
from refconsole.engine.views.score import score_page
from refconsole.engine.views.status import describe_state
from refconsole.engine.views.viewer import PUBLIC
from refconsole.games.ogre.actions.parameter_types import MOST_STRENGTH, Attackers
from refconsole.host.host import Host
from refconsole.play.new_game import new_record
from refconsole.play.play import Play
from refconsole.saves.reader import read_record
from refconsole.saves.session_file import SessionFile
from refconsole.scenario.loading import load_scenario, scenario_text
from support.scenario_faults import checked

CAUGHT_FAULT = "fault in refconsole"
CROWD = 14
"""Units are added readily until this many are in play."""
MOST_QUESTIONS = 500
WIDTH = 80
PATIENCE = 12
"""After so many answers to one action the console rolls the rest, as a referee would have it do."""
ODD_DICE = ("1d6-6", "1d6-99", "1d1", "1d1-1", "3d1", "1d2-1", "1d1000", "100d6", f"1d6+{limits.NUMBER}")
ODD_NUMBERS = (-99, -1, 0, 0, 0, 1, 1, 2, 7, 99, 999, 9_999)
DICE = re.compile(r"[0-9]*d[0-9]+([-+][0-9]+)?")


def with_devices(game):
    """A scenario that has tables, cards, face-down units and counters."""
    return str(Path(__file__).with_name(f"{game}-devices.toml"))


class Fault(AssertionError):
    pass


def odd_numbers(low, high):
    """The limits, and what lies just inside and outside them."""
    return [str(number) for number in (low - 1, low, low, low + 1, 0, high // 10, high - 1, high, high + 1)]


def odd_facts(state, unit_type):
    """The odd values of each fact of a type that is a number or dice."""
    return {
        name: ODD_DICE if fact.values == "dice" else odd_numbers(fact.low, fact.high)
        for name, fact in facts_of(state, unit_type).items()
        if fact.values in ("number", "dice")
    }


class OddRules:
    """Random changes to a scenario's `[rules]`, keeping only those that `check` accepts."""

    def __init__(self, loaded, rng):
        self._rng = rng
        self._data = tomllib.loads(scenario_text(loaded.path))
        self.changes = []
        """Each as a line of TOML."""
        self.scenario, self.rules = loaded.scenario, loaded.rules
        self._values = dict(self._leaves(msgspec.json.decode(msgspec.json.encode(loaded.rules))))
        self._namesakes = defaultdict(list)
        for place, value in self._values.items():
            if value is not None and value not in self._namesakes[place[0], place[-1]]:
                self._namesakes[place[0], place[-1]].append(value)

    def change(self, tries, types):
        """Of the tables that hold types of unit, only those of `types` are changed."""
        sections = defaultdict(list)
        for place in self._values:
            is_of_a_type = (*place[:2], "points") in self._values and (*place[:2], "move") in self._values
            if not is_of_a_type or place[1] in types:
                sections[place[:2] if is_of_a_type else place[:1]].append(place)
        for _ in range(tries):
            # By section first, or the long tables would crowd out the short ones.
            place = self._rng.choice(self._rng.choice(list(sections.values())))
            value = self._odd(place)
            if value != self._values[place]:
                self._try(place, value)
        return self

    def _odd(self, place):
        rng, value = self._rng, self._values[place]
        if isinstance(value, bool):
            return not value
        if value is None or isinstance(value, int):
            return rng.choice(ODD_NUMBERS)
        if isinstance(value, str) and DICE.fullmatch(value):
            return rng.choice(ODD_DICE)
        other = rng.choice(self._namesakes[place[0], place[-1]])
        if isinstance(value, list):
            return rng.choice([[], value[::-1], value[:1] * len(value), other, [*value, *other]])
        return other

    def _try(self, place, value):
        data = deepcopy(self._data)
        table = reduce(lambda table, key: table.setdefault(key, {}), ("rules", *place[:-1]), data)
        table[place[-1]] = value
        dry_run, faults = checked(tomlkit.dumps(data))
        if not faults:
            self._data, self.scenario, self.rules = data, dry_run.scenario, dry_run.state.rules
            self._values[place] = value
            self.changes.append(f"rules.{'.'.join(place)} = {msgspec.json.encode(value).decode()}")

    def _leaves(self, table, place=()):
        for key, value in table.items():
            if isinstance(value, dict):
                yield from self._leaves(value, (*place, key))
            else:
                yield (*place, key), value


class RandomPlay:
    def __init__(self, scenario, seed, *, forcing=0.0, cast=(), odd_values=0.0, odd_rules=0):
        """`forcing` is the share of commands that may also pick what needs `force`.

        A `cast` limits `add` to those types, so that what only they can do comes up often.
        `odd_values` is the share of commands whose numbers and dice are extremes, not what the form offers.
        `odd_rules` is how many random changes to the game's data are tried before play.
        """
        loaded = load_scenario(scenario, GAMES)
        self.game = loaded.game
        self.script = [f"# {scenario}, seed {seed}"]
        """Every line that was accepted, and the one being tried."""
        self.accepted = Counter()
        self.refused = Counter()
        self._forcing, self._cast = forcing, cast
        self._rng, self._serial = Random(seed), count(1)
        self._odd_values, self._is_odd = odd_values, False
        self.host = self._host(loaded, seed)
        if odd_rules:
            state = self.host.state
            if not (cast or state.units):
                # A few types, so that the changes fall on units that come into play.
                types = list(state.unit_types)
                self._cast = self._rng.sample(types, min(len(types), 8))
            types = {*self._cast, *(unit.type for unit in state.units.values())}
            odd = OddRules(loaded, self._rng).change(odd_rules, types)
            self.script += (f"# {change}" for change in odd.changes)
            self.host = self._host(odd, seed)

    def _host(self, setting, seed):
        dice = Random(seed)
        return Host(Play(new_record(self.game, setting.scenario, setting.rules, dice), dice))

    def play(self, tries, folder):
        """Try that many commands, call time, and check the saved file."""
        try:
            for _ in range(tries):
                if draft := self._draft(self._pick_action()):
                    self._try(draft)
            self._try(Draft(self.host.vocabulary.find("finish")))
            self._expect(self.host.state.result, "calling time gave no result")
            self._check_file(folder)
        except Exception as error:
            raise Fault("\n".join([*self.script, f"# {type(error).__name__}: {error}"])) from error
        return self

    def _pick_action(self):
        state = self.host.state
        actions = [each for each in self.game.whole.actions if each.verb != "finish"]
        crowded = sum(not unit.lost for unit in state.units.values()) >= CROWD

        def weight(action):
            if action.verb == "add":
                return 1 if crowded else 30
            if action.verb == "overrun" and state.overruns:
                # No turn ends while one is open, so they must not open faster than they are settled.
                return 0.5
            if action.verb in ("mount", "dismount"):
                # Each seldom applies, and the second only in a turn after the first.
                return 40
            if action.verb == "deal":
                # A new encounter soon ends the chance.
                return 40
            if action.verb == "set" and self._odd_values:
                return 12
            if action.verb == "concede":
                # Only where the game goes on afterwards.
                return 0.5 if len(contenders(state)) > 2 else 0
            if action.verb == "side":
                return 0 if len(state.sides) > 2 else 0.2
            if action.verb == "last-turn":
                # It mostly gives a finished game more turns, so that play goes on.
                return 40 if has_run_out(state) else 0.5
            usual = 1 if issubclass(action, Bookkeeping) else 12 if action.has_odds else 4
            return usual * (1 if self.accepted[action.verb] else 10)

        weights = list(map(weight, actions))
        while not (action := self._rng.choices(actions, weights)[0]).applies(state):
            continue
        return action

    def _draft(self, action):
        """None if the choices so far leave a field that must be filled with nothing to offer."""
        draft = Draft(action, forced=self._rng.random() < self._forcing)
        self._is_odd = self._odd_values and self._rng.random() < self._odd_values
        for parameter in action.parameters():
            is_usual = parameter.type.usual or (self._is_odd and isinstance(parameter.type, StartingFacts))
            if parameter.required or self._rng.random() < (0.8 if is_usual else 0.2):
                self._fill(draft, parameter)
            if parameter.required and parameter.name not in draft.fields:
                return None
        return draft

    def _fill(self, draft, parameter):
        kind, words = parameter.type, []
        length = 0 if isinstance(kind, Flag) else self._rng.choice([1, 1, 2, 3, 4]) if kind.is_list else 1
        while len(words) < length or self._lacks_a_word(draft, parameter, words):
            if not (offered := self._offered(draft, parameter, words)):
                break
            picked = self._rng.choice(offered)
            several = self._rng.randint(1, picked.stock)
            words.append(f"{picked.word}*{several}" if several > 1 else picked.word)
        if not (words or kind.is_closed or (kind.is_list and not isinstance(kind, PersonName))):
            words.append(f"name{next(self._serial)}")
        if words or isinstance(kind, Flag):
            draft.fields[parameter.name] = words

    def _offered(self, draft, parameter, words):
        # No form offers a bare strength: it is typed.
        if isinstance(parameter.type, Attackers) and not words and self._rng.random() < 0.1:
            return [Candidate(word) for word in (odd_numbers(1, MOST_STRENGTH) if self._is_odd else "1248")]
        if self._is_odd and (odd := self._odd_words(draft, parameter.type, words)):
            return [Candidate(word) for word in odd]
        candidates = field_candidates(draft, parameter, self.host.state, words)
        if self._cast and (draft.command.verb, parameter.name) == ("add", "type"):
            return [each for each in candidates if each.word in self._cast]
        taken = {word.partition("*")[0] for word in words} if parameter.type.is_closed else ()
        return [each for each in candidates if (each.legal or draft.forced) and each.word not in taken]

    def _odd_words(self, draft, kind, words):
        state = self.host.state
        chosen = read_so_far(draft, state)
        if isinstance(kind, UnitFact):
            units = state.units.values()
            return [f"{unit.label}.{name}" for unit in units for name in odd_facts(state, unit.type)]
        if isinstance(kind, NewValue) and (ref := chosen.get("fact")) and ref.label in state.units:
            return odd_facts(state, state.units[ref.label].type).get(ref.part)
        if isinstance(kind, StartingFacts) and chosen.get("type") in state.unit_types:
            facts = odd_facts(state, chosen["type"])
            return facts[words[-1]] if words and words[-1] in facts else list(facts)
        # Many units would only slow the run.
        if isinstance(kind, Number) and draft.command.verb != "add":
            return odd_numbers(kind.low, kind.high)
        return ODD_DICE if isinstance(kind, DiceExpression) else ()

    def _lacks_a_word(self, draft, parameter, words):
        """Whether a list stops short, as after a fact with no value."""
        if not (words and parameter.type.is_list):
            return False
        state = self.host.state
        try:
            parameter.type.read(words, state, read_so_far(draft, state), parameter.title)
        except Refusal as refusal:
            return isinstance(refusal, Incomplete)
        return False

    def _try(self, draft):
        host, line, before = self.host, draft.line(), self.host.state
        step = host.record.head
        if not self._submit(line):
            self.refused[draft.command.verb] += 1
            self._expect(host.state is before and not host.question, f"refusing '{line}' changed the game")
            return
        for asked in range(MOST_QUESTIONS):
            if host.question:
                self._answer(host.question, is_weary=asked >= PATIENCE)
        self._expect(not host.question, "the questions never end")
        self.accepted[draft.command.verb] += 1
        entry = host.record.entries[host.record.head]
        self._expect(entry.parent == step, "the action made no step")
        self._expect(entry.log, "the action logged nothing")
        spelled, typed = (parse(each, before, host.vocabulary) for each in (entry.command, line))
        self._expect(
            spelled.means_the_same(typed), f"'{entry.command}' was recorded, which means something else"
        )
        if self._rng.random() < 0.25:
            self._check_views()
            self._check_turn_can_pass()
        if self._rng.random() < 0.1:
            self._check_undo(before)

    def _submit(self, line):
        self.script.append(line)
        foreseen = self.host.preview(line).error
        error = self.host.submit(line).error
        self._expect(CAUGHT_FAULT not in f"{foreseen} {error}", error or foreseen)
        self._expect(error or not foreseen, f"it was accepted, but its preview said: {foreseen}")
        if error:
            self.script.pop()
        return not error

    def _answer(self, question, is_weary):
        """Whatever a question offers must be accepted, or the action could not be finished."""
        word = "??" if is_weary and question.dice else self._rng.choice(answer_candidates(question)).word
        self._expect(self._submit(word), f"the offered answer '{word}' was refused: {question.prompt}")

    def _check_turn_can_pass(self):
        state = self.host.state
        units = (unit for unit in state.units.values() if unit.side in state.playing)
        if not is_over(state) and not all(unit.lost or unit.gone for unit in units):
            passes = any(not self.host.preview(verb).error for verb in ("next", "end"))
            self._expect(passes, "dead end: neither next nor end is accepted")

    def _check_undo(self, before):
        after = self.host.state
        self._expect(self._submit("undo") and self.host.state == before, "undo gave another board")
        self._expect(self._submit("redo") and self.host.state == after, "redo gave another board")

    def _check_views(self):
        state, record = self.host.state, self.host.record
        secrets, entry = ViewFilter(state, PUBLIC), record.entries[record.head]
        thorough = self._rng.random() < 0.1
        self._render(state, thorough)
        if state.hidden or thorough:
            log = [sentence.text for sentence in secrets.log(entry.log, entry.events)]
            public = " ".join([*self._render(secrets.board(state), thorough), *log]).replace(".", " ")
            words = {word.strip("'\",:;()[]").removesuffix("'s") for word in public.split()}
            # A label with no number may also be a word of the rules.
            leaked = {label for label in (state.hidden - state.face_down) & words if label[-1].isdigit()}
            self._expect(not leaked, f"players can see the hidden {sorted(leaked)}")

    def _render(self, state, thorough):
        game = self.game
        grouped = sorted(label for group in groups_of(state) for label in group.labels)
        self._expect(grouped == sorted(state.on_roster), "the roster does not list each unit once")
        for party, items in breakdown(state).items():
            self._expect(sum(items.values()) == state.points[party], f"{party}'s items do not add up")
        lines = [*game.views.reminders(state), str(describe_state(state, 0)), str(game.views.heading(state))]
        lines += (f"{row_of(state, label)} {sheet_of(state, label)}" for label in state.on_roster)
        if thorough:
            lines += board_lines(state, 0, WIDTH)
            lines += (
                line for label in state.units for line in sheet_lines(game.views.sheet(state, label), WIDTH)
            )
            pages = (
                briefing(state),
                objective_list(state),
                arrival_list(state),
                score_page(state),
                *game.references(state),
                *game.references(state, in_play_only=True),
            )
            lines += (line for page in pages for line in reference_lines(page, WIDTH))
        return lines

    def _check_file(self, folder):
        path = folder / "random.json"
        SessionFile.create(path, self.host.record, self.host.state).close()
        record, timeline = read_record(path, GAMES)
        self._expect(record.entries == self.host.record.entries, "the file holds other steps")
        self._expect(timeline.state_at(record.head) == self.host.state, "the file gives another board")

    @staticmethod
    def _expect(holds, otherwise):
        if not holds:
            raise Fault(otherwise)
