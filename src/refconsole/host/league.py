"""The standings over many games: the players' places, and how each scenario has gone."""

from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any

from attrs import asdict, evolve, frozen

from refconsole.engine.model.shown import Reference
from refconsole.engine.text.names import folded, label_order
from refconsole.engine.text.words import CONTROL, bracketed, counted, rounded, titled
from refconsole.engine.views.score import PlayerOutcome
from refconsole.host.results import GameResult, Results


@frozen
class Ranked:
    place: int
    name: str
    games: int
    wins: int
    draws: int
    losses: int
    ranking: int
    score: Fraction

    def as_json(self) -> dict[str, Any]:
        return asdict(self) | {"score": rounded(self.score)}


class League:
    def __init__(self, results: Results, best: int | None = None) -> None:
        """With `best`, only so many of each player's games count."""
        self.games, self.skipped, self.best = results.games(), results.skipped, best
        self.finished = [game for game in self.games if game.outcome.result]
        left = {game.follows for game in self.games}
        self.under_way = [game for game in self.games if not (game.outcome.result or game.end in left)]
        self.players = _ranked((each for game in self.finished for each in game.outcome.players), best)
        self._left_out = results.files_read - len(self.games)

    @property
    def summary(self) -> str:
        best = f" Each player's best {counted(self.best, 'game counts', 'games count')}." if self.best else ""
        return f"{counted(len(self.finished), 'game')} finished.{best}"

    def scenarios(self) -> dict[str, dict[str, Any]]:
        winners: dict[str, list[str | None]] = {}
        for game in self.finished:
            winners.setdefault(game.title, []).append(game.outcome.winner)
        return {
            title: {
                "games": len(each),
                "wins": dict(Counter(filter(None, each)).most_common()),
                "draws": each.count(None),
            }
            for title, each in sorted(winners.items())
        }

    def as_json(self) -> dict[str, Any]:
        return {
            "players": [each.as_json() for each in self.players],
            "scenarios": self.scenarios(),
            "games": [
                {
                    "file": str(game.path),
                    "title": game.title,
                    "subtitle": game.outcome.subtitle or None,
                    "turn": game.outcome.turn,
                    "result": game.outcome.result,
                    "winner": game.outcome.winner,
                }
                for game in self.games
            ],
            "skipped": [{"file": str(path), "reason": why} for path, why in self.skipped.items()],
        }

    def tables(self) -> list[Reference]:
        """What the terminal and the pages show. The games' notes say what was not counted."""
        players = [each.as_json().values() for each in self.players]
        scenarios = [
            (
                title,
                each["games"],
                ", ".join(f"{side} {wins}" for side, wins in each["wins"].items()),
                each["draws"],
            )
            for title, each in self.scenarios().items()
        ]
        notes = [f"Not read: {path.name}. {why}" for path, why in self.skipped.items()]
        if self._left_out:
            notes.append(f"Left out as older copies, backups or what-ifs: {counted(self._left_out, 'file')}.")
        # So game.json comes before game-2.json, and that before game-10.json.
        games = sorted(self.games, key=lambda game: list(map(label_order, game.path.stem.split("-"))))
        nobody = ["No finished game has players. Seat them with player NAME on SIDE."]
        return [
            _table("Players", "# Player Games W D L Points Score", players, [] if players else nobody),
            _table("Scenarios", "Scenario Games Wins Draws", scenarios),
            _table("Games", "Game Players Result File", map(self._game_row, games), notes),
        ]

    def _game_row(self, game: GameResult) -> tuple[str, ...]:
        outcome = game.outcome
        camps = " v ".join(camp + bracketed(players_of(game, camp)) for camp in outcome.scores)
        why_none = "none yet" if game in self.under_way else "left for a rematch"
        result = outcome.result or f"{why_none}, {outcome.turn_words.lower()}"
        return titled(game.title, outcome.subtitle), camps, result, game.path.name


def players_of(game: GameResult, camp: str) -> str:
    return ", ".join(each.name for each in game.outcome.players if each.camp == camp)


def _table(title: str, header: str, rows: Iterable[Iterable[object]], notes: Sequence[str] = ()) -> Reference:
    def shown(cells: Iterable[object]) -> tuple[str, ...]:
        # A file's name has been through no check.
        return tuple(CONTROL.sub("?", str(cell)) for cell in cells)

    columns, cells = tuple(header.split()), tuple(map(shown, rows))
    return Reference(
        topic=title.lower(), title=title, header=columns if cells else (), rows=cells, notes=shown(notes)
    )


def _ranked(outcomes: Iterable[PlayerOutcome], best: int | None) -> list[Ranked]:
    by_name: dict[str, list[PlayerOutcome]] = {}
    for each in outcomes:
        by_name.setdefault(folded(each.name).casefold(), []).append(each)
    players = [_totals(played, best) for _, played in sorted(by_name.items())]
    players.sort(key=lambda each: (each.ranking, each.score), reverse=True)
    places: dict[tuple[int, Fraction], int] = {}
    return [
        evolve(each, place=places.setdefault((each.ranking, each.score), place))
        for place, each in enumerate(players, 1)
    ]


def _totals(played: list[PlayerOutcome], best: int | None) -> Ranked:
    games = sorted(played, key=lambda each: (each.ranking, each.score), reverse=True)[:best]
    fates = Counter(each.fate for each in games)
    return Ranked(
        place=0,
        name=min((each.name for each in played), key=lambda name: (name.islower(), name.isupper())),
        games=len(games),
        wins=fates["win"],
        draws=fates["draw"],
        losses=fates["loss"],
        ranking=sum(each.ranking for each in games),
        # As it is shown, so that those who look level are level.
        score=round(sum((each.score for each in games), Fraction(0)), 2),
    )
