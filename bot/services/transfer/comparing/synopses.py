"""Matches and a file's rows, as an import shows them."""

from collections.abc import Sequence
from datetime import date
from functools import cache
from operator import attrgetter

from bot.formats.results import FileResult, Placing
from bot.ids import MatchId, PlayerId
from bot.rating.model import Coop, Side, Sides, canonical
from bot.services.core import dates
from bot.services.core.context import Context
from bot.services.ladders import picks
from bot.services.people import roster
from bot.services.transfer.comparing.facts import MatchedRow
from bot.services.transfer.entrants import Entrants
from bot.services.transfer.import_outcome import Difference
from bot.services.transfer.timelines import TimedResult
from bot.services.views import named_results
from bot.services.views.named_results import Synopsis
from bot.store.records import Ladder, Match, Player
from bot.text import spell_scores
from bot.values import replace


class Synopses:
    def __init__(self, ctx: Context, entrants: Entrants, rows: Sequence[TimedResult]) -> None:
        self._ctx, self._entrants, self._rows = ctx, entrants, rows
        self._people: dict[PlayerId, Player] = {}
        self._ladders = {ladder.id: ladder.name for ladder in ctx.all(Ladder)}
        self._of_sides, self._of_placings = cache(self._match_result), cache(self._row_result)

    def day(self, at: int) -> date | None:
        return dates.local_day(at, self._ctx.zone)

    def numbered(self, listed: Sequence[Match]) -> list[tuple[MatchId, Synopsis]]:
        self._meet({player for match in listed for player in match.players})
        return [(match.number, self.of_match(match)) for match in listed]

    def of_match(self, match: Match) -> Synopsis:
        ladder = self._ladders[match.ladder]
        result = _ended(self._of_sides(match.sides), match.coop)
        shown = picks.shown(self._ctx, match)
        played = ", ".join(shown[player] for player in match.players if player in shown)
        return Synopsis(result, _score(match), self.day(match.at), ladder, played)

    def of_row(self, index: int, ladder: str = "") -> Synopsis:
        at, _, result = self._rows[index]
        return Synopsis(
            _ended(self._of_placings(result.sides), result.coop),
            self._entrants.without_forgotten(_score(result)),
            self.day(at),
            ladder,
            self._entrants.without_forgotten(_picks(result)) or "",
        )

    def difference(self, pair: MatchedRow) -> Difference:
        result, match = self._rows[pair.line.index].result, pair.old.match
        home = pair.line.facts.ladder
        ladder = self._ladders.get(home, result.game) if home else result.game
        ladder = ladder if result.game and ladder else self._ladders[match.ladder]
        games = match.each_game()
        here = self.of_match(games[min(pair.old.game, len(games) - 1)])
        in_file = self.of_row(pair.line.index, ladder)
        return Difference(result.line, match.number, here, in_file, match.status == "void")

    def _meet(self, players: set[PlayerId]) -> None:
        if strangers := players - self._people.keys():
            self._people |= roster.people(self._ctx, strangers)

    def _match_result(self, sides: Sides) -> named_results.NamedSides:
        self._meet({player for side in sides for player in side.players})
        return named_results.named(sides, self._people)

    def _row_result(self, placings: tuple[Placing, ...]) -> named_results.NamedSides:
        """Name a row's sides as the server does where it can, so that no forgotten name shows."""
        person, people = self._entrants.person, {}
        for entrant in (entrant for side in placings for entrant in side.entrants):
            number = person(entrant)
            if number < 0 and entrant:
                people[number] = Player(number, entrant.name, "")
            else:
                self._meet({number})
                people[number] = self._people[number]
        sides = [Side(side.place, tuple(map(person, side.entrants))) for side in placings]
        return named_results.named(canonical(sides), people)


def _ended(sides: named_results.NamedSides, coop: Coop | None) -> named_results.NamedSides:
    return (replace(sides[0], coop=coop),) if coop else sides


def _score(said: Match | FileResult) -> str | None:
    return said.score or spell_scores(said.points, [side.place for side in said.sides]) or None


def _picks(said: FileResult) -> str:
    picked = dict(said.picks)
    sides = sorted(said.sides, key=attrgetter("place")) if picked else []
    return ", ".join(picked[who] for side in sides for who in side.entrants if who in picked)
