"""The start screen: the way into saved games, scenarios, the builder and the samples."""

from collections.abc import Callable, Mapping, Sequence
from datetime import date
from functools import partial
from pathlib import Path
from typing import TypeVar, cast

from attrs import evolve
from textual.app import ComposeResult

from refconsole.engine.game import Games
from refconsole.engine.refusal import Refusal
from refconsole.host import sessions
from refconsole.host.host import Host
from refconsole.journal.record import Record
from refconsole.journal.timeline import Timeline
from refconsole.saves.listing import SessionInfo, list_backups, list_sessions
from refconsole.saves.lock import SessionInUse
from refconsole.saves.reader import read_record
from refconsole.saves.rescue import is_rescue_copy, rescue_notice
from refconsole.scenario.loading import (
    LoadedScenario,
    Sample,
    ScenarioInfo,
    list_samples,
    list_scenarios,
    load_scenario,
    with_settings,
)
from refconsole.tui.app import RefConsole
from refconsole.tui.referee.screen import RefereeScreen
from refconsole.tui.widgets.dialogs import Ask, Button
from refconsole.tui.widgets.keybar import key_bar
from refconsole.tui.widgets.lines import Line, Span, paragraph
from refconsole.tui.widgets.pane import Box, Drawn, Pane, PaneContent
from refconsole.tui.widgets.picker import Item, Menu, Picker
from refconsole.tui.widgets.screen import KeyScreen

T = TypeVar("T")

_RECENT = 5
_MASTHEAD = [Span(" refconsole ", "chip"), Span("  The referee's console for tabletop battles", "dim")]
_KEYS = [("up down", "choose"), ("enter", "open"), ("tab", "more"), ("a-z", "filter"), ("ctrl+q", "quit")]


class _About(PaneContent):
    text = ""
    more: Sequence[str] = ()

    def lines(self, width: int, height: int) -> Sequence[Line]:
        foot: list[Line] = [(), [Span("Tab offers", "accent")], *([Span(name, "dim")] for name in self.more)]
        text, room = paragraph(self.text, width - 1), height - (len(foot) if self.more else 0)
        if len(text) > room:
            text[room - 1 :] = [[Span("…", "dim")]]
        return [*text, *(foot if self.more else ())]


class StartScreen(KeyScreen):
    def __init__(self, games: Games, in_use: tuple[Path, SessionInUse] | None = None) -> None:
        """With `in_use`, it opens on the offer to join that session, take it over or watch it."""
        super().__init__()
        self._games = games
        self._about = _About()
        self._more: dict[Item, tuple[str, list[Item]]] = {}
        self._picker = Picker("Start", self._items())
        if in_use:
            self._offer_take_over(*in_use)
        elif rescued := rescue_notice():
            self.open(Ask("Rescued", rescued))

    def layout_panes(self) -> ComposeResult:
        yield Pane(Drawn(lambda width: [_MASTHEAD]), id="heading")
        yield Box(Pane(self._picker, "top", id="menu"), Pane(self._about, "tee"), classes="row")
        yield key_bar(lambda: _KEYS, self.take_key)

    def press(self, key: str) -> None:
        current = self._picker.current
        if key == "tab" and current and (more := self._more[current][1]):
            self.open(Menu(current.name, more))
        elif key == "escape":
            self._picker.filter.set("")
        elif key in ("ctrl+c", "ctrl+q"):
            self.request_quit()
        else:
            self._picker.press(key)

    @property
    def takes_text(self) -> bool:
        return True

    def prepare(self) -> None:
        current = self._picker.current
        text, more = self._more[current] if current else ("", [])
        self._about.heading = current.name if current else ""
        self._about.text = text
        self._about.more = [item.name for item in more[1:]]

    def _items(self) -> list[Item]:
        saved = list_sessions()
        scenarios = sorted(list_scenarios(), key=lambda info: (info.shipped, info.name.endswith("-blank")))
        build = Item("New scenario", section="Build")
        return [
            *(self._session_item(info, "Resume") for info in saved[:_RECENT]),
            *map(self._scenario_item, scenarios),
            self._offer(build, "Make a scenario of your own.", None, {"Build": self._build}),
            *map(self._sample_item, list_samples()),
            *(self._session_item(info, "Older sessions") for info in saved[_RECENT:]),
        ]

    def _offer(self, item: Item, about: str, subject: T, uses: Mapping[str, Callable[[T], object]]) -> Item:
        """Enter puts the item's subject to the first of its uses, and Tab lists them all."""
        choices = [Item(name, choose=partial(use, subject)) for name, use in uses.items()]
        item = evolve(item, choose=choices[0].choose)
        self._more[item] = about, choices if len(choices) > 1 else []
        return item

    def _session_item(self, info: SessionInfo, section: str) -> Item:
        is_today = info.modified.date() == date.today()
        standing = "ended" if info.result else info.turn.lower()
        players = ", ".join(info.players)
        facts = [players and f"Players: {players}", f"{info.turn}, step {info.step}.", info.result]
        about = info.problem or "\n".join(filter(None, facts))
        uses = {
            "Resume": self._resume,
            "Replay": self._replay,
            "Start it again with new players": self._again,
            "Next fight with this side": self._next_fight,
            "Open a backup": self._backups,
        }
        when = f"{info.modified:{'%H:%M' if is_today else '%d %b'}}"
        note = "damaged" if info.problem else f"{standing}, {when}"
        if info.is_what_if:
            note = f"what-if, {note}"
        if is_rescue_copy(info.path):
            note = f"rescued, {note}"
        about = f"{about}\n\nSaved {info.modified:%c}\n{info.path}"
        return self._offer(Item(info.title, note, section=section, detail=players), about, info.path, uses)

    def _scenario_item(self, info: ScenarioInfo) -> Item:
        uses = {
            "Start": self._start,
            "Start with new players": self._reseat,
            "Change it in the builder": self._build,
        }
        section = "Start a scenario" if info.shipped else "Start one of your scenarios"
        about = f"refconsole play {info.name}\n\n{info.briefing}"
        return self._offer(Item(info.title, info.game, section=section), about, str(info.path), uses)

    def _sample_item(self, sample: Sample) -> Item:
        item = Item(sample.title, "replay", section="Replay a sample")
        about = "A whole recorded game. Step through it, or play on from any step."
        return self._offer(item, about, sample, {"Replay": self._sample})

    def refused(self, refusal: Refusal) -> None:
        self.open(Ask("Cannot open it", str(refusal)))

    def _enter(self, host: Host | None) -> None:
        if host:
            self.show(RefereeScreen(host))

    def _resume(self, path: Path, *, take_over: bool = False) -> None:
        try:
            self._enter(sessions.open_session(path, self._games, take_over=take_over))
        except SessionInUse as in_use:
            self._offer_take_over(path, in_use)

    def _offer_take_over(self, path: Path, in_use: SessionInUse) -> None:
        message = (
            f"{path.name} has been open {in_use.whereabouts}. Join it to be a second referee. If that was"
            " yours and its link dropped, take over: every step that it saved is here."
        )
        if rescued := rescue_notice():
            message += f"\n\n{rescued}"
        take = partial(self._resume, path, take_over=True)
        buttons = (
            Button("j", "join", partial(self._join, path)),
            Button("y", "take over", take),
            Button("w", "watch", partial(self._watch, path)),
            Button("n", "leave it alone"),
        )
        self.open(Ask("In use", message, *buttons))

    def _join(self, path: Path) -> None:
        from refconsole.host.joining.joined import JoinedHost

        self._enter(JoinedHost(path, self._games))

    def _watch(self, path: Path) -> None:
        from refconsole.saves.follower import Follower
        from refconsole.tui.watch import WatchScreen

        self.show(WatchScreen(Follower(path, self._games)))

    def _start(self, scenario: str | None) -> None:
        self._picker.items = self._items()
        # The builder's key may be what led here, and that screen has gone.
        with self.refusals_shown():
            if scenario:
                self._begin(load_scenario(scenario, self._games))

    def _begin(self, loaded: LoadedScenario) -> None:
        self._enter(sessions.start_session(with_settings(loaded, cast(RefConsole, self.app).settings), None))

    def _reseat(self, scenario: str) -> None:
        from refconsole.tui.seating import seat_form

        self.open(seat_form(load_scenario(scenario, self._games), self._begin))

    def _again(self, path: Path) -> None:
        from refconsole.tui.seating import start_again

        start_again(path, self._games, self.open, self._begin)

    def _next_fight(self, path: Path) -> None:
        from refconsole.tui.next_fight import NextFightChoices

        NextFightChoices(path, self._games, self.open, self._begin).ask()

    def _backups(self, path: Path) -> None:
        backups = list_backups(path)
        if not backups:
            raise Refusal("It has no backup yet. One is made as each turn begins.")
        items = [
            Item(
                f"{each.turn}, step {each.step}, {each.modified:%H:%M}", "", partial(self._resume, each.path)
            )
            for each in backups
        ]
        self.open(Menu("A backup opens as a new session", items))

    def _replay(self, path: Path) -> None:
        self._show_replay(*read_record(path, self._games))

    def _sample(self, sample: Sample) -> None:
        self._show_replay(*sessions.sample_record(sample, self._games))

    def _show_replay(self, record: Record, timeline: Timeline) -> None:
        from refconsole.tui.replay.screen import ReplayScreen

        self.show(ReplayScreen(record, timeline), self._enter)

    def _build(self, scenario: str | None) -> None:
        from refconsole.tui.builder.screen import BuilderScreen

        self.show(BuilderScreen(self._games, scenario), self._start)
