"""Gathering what a staged import does."""

from collections import Counter
from collections.abc import Sequence
from datetime import date
from functools import cache
from operator import attrgetter

from msgspec import Struct

from bot.formats.cells import spell_scores
from bot.formats.results import FileResult, Placing
from bot.ids import OVERALL, LadderId
from bot.rating.model import UNDATED, Coop, Side, Sides, canonical
from bot.services.core import dates, ledger
from bot.services.core.context import Context
from bot.services.ladders import picks
from bot.services.people import roster
from bot.services.transfer.comparing.pairs import MatchedRow
from bot.services.transfer.comparing.search import Repeats
from bot.services.transfer.entrants import Entrants
from bot.services.transfer.import_outcome import Destination, Difference, ImportOutcome
from bot.services.transfer.intake import Intake
from bot.services.transfer.timelines import TimedResult, Timeline
from bot.services.views import matches
from bot.services.views.matches import Synopsis
from bot.store.ratings import Replay
from bot.store.records import Event, Import, Ladder, Match, Player
from bot.values import replace

_EXAMPLES = 2
_LEADERS = 5


class Leaders(Struct, frozen=True):
    """A ladder's best, once the import is applied."""

    ladder: str
    top: list[tuple[str, float]]


def outcome(
    ctx: Context,
    name: str,
    timeline: Timeline,
    intake: Intake,
    repeats: Repeats,
    entrants: Entrants,
) -> ImportOutcome:
    added, equal = intake.added, list(repeats.equal.values())
    shown = [pair.old.match for pair in intake.changed + intake.standing + equal]
    gone = [old.match for old in intake.gone]
    files = {record.first_of_sheet: record.name for record in ctx.all(Import) if not record.undone}
    synopses = _Synopses(ctx, entrants, timeline.rows, shown + gone + added[:_EXAMPLES])
    dated = [match.at for match in added if match.at > UNDATED]
    return ImportOutcome(
        name,
        added=len(added),
        known=intake.known,
        filled=len(intake.filled),
        undated=len(added) - len(dated),
        days=(synopses.day(min(dated)), synopses.day(max(dated))) if dated else None,
        examples=[synopses.of_match(match) for match in added[:_EXAMPLES]],
        changed=list(map(synopses.difference, intake.changed)),
        standing=list(map(synopses.difference, intake.standing)),
        equal=sorted(map(synopses.difference, equal), key=attrgetter("line")),
        gone=[(match.number, synopses.of_match(match)) for match in gone],
        skipped=sorted(timeline.skipped + intake.skipped, key=attrgetter("line")),
        people=entrants.found(added),
        sheets={number: (files[number], rows) for number, rows in repeats.on_offer.items()},
        must_ask=repeats.must_ask,
        updates=[files[number] for number in repeats.updated],
        could_be_new=bool(repeats.updated or (repeats.sheets and not timeline.rows[0].played)),
    )


def destinations(ctx: Context, added: list[Match], seeds: list[Event]) -> list[Destination]:
    totals = Counter(match.ladder for match in added)
    firsts: dict[LadderId, Match | Event] = {seed.ladder: seed for seed in seeds}
    firsts |= {match.ladder: match for match in reversed(added)}
    found = []
    for ladder in sorted(firsts, key=lambda ladder: (-totals[ladder], ladder)):
        at_first = ledger.rules_of(ctx, ladder, ledger.position(firsts[ladder]))
        rules = at_first, ledger.rules_of(ctx, ladder)
        is_new = ctx.snapshot.get(Ladder, ladder) is None
        found.append(Destination(ctx.need(Ladder, ladder).name, is_new, totals[ladder], rules))
    return found


def leaders(ctx: Context, plan: list[Replay]) -> list[Leaders]:
    """Of the file's own games, most first, and then of All games."""
    entries: list[Match | Event] = [*ctx.changed(Match), *ctx.changed(Event)]
    found, own = [], Counter(entry.ladder for entry in entries)
    touched = [replay for replay in plan if replay.ladder in own or replay.ladder == OVERALL]
    for replay in sorted(touched, key=lambda it: (it.ladder == OVERALL, -own[it.ladder]))[
        :_LEADERS
    ]:
        stored = ctx.snapshot.ratings(replay.ladder).summaries()
        ratings = {p: rating for p, (rating, _) in stored.items() if p not in replay.players}
        ratings |= {player: standing.rating for player, standing in replay.table.items()}
        people = roster.people(ctx, ratings)
        best = sorted((p for p in ratings if not people[p].hidden), key=lambda p: (-ratings[p], p))
        if top := [(people[player].name, ratings[player]) for player in best[:_LEADERS]]:
            found.append(Leaders(ctx.need(Ladder, replay.ladder).name, top))
    return found


class _Synopses:
    def __init__(
        self, ctx: Context, entrants: Entrants, rows: Sequence[TimedResult], shown: list[Match]
    ) -> None:
        self._ctx, self._entrants, self._rows = ctx, entrants, rows
        self._people = roster.people(ctx, {player for match in shown for player in match.players})
        self._ladders = {ladder.id: ladder.name for ladder in ctx.all(Ladder)}
        self._of_sides, self._of_placings = cache(self._match_result), cache(self._row_result)

    def day(self, at: int) -> date | None:
        return dates.local_day(at, self._ctx.zone)

    def of_match(self, match: Match) -> Synopsis:
        ladder = self._ladders[match.ladder]
        result = _ended(self._of_sides(match.sides), match.coop)
        shown = picks.shown(self._ctx, match)
        played = ", ".join(shown[player] for player in match.players if player in shown)
        return Synopsis(result, _score(match), self.day(match.at), ladder, played)

    def difference(self, pair: MatchedRow) -> Difference:
        (at, _, result), match = self._rows[pair.line.index], pair.old.match
        home = pair.line.facts.ladder
        ladder = self._ladders.get(home, result.game) if home else result.game
        in_file = Synopsis(
            _ended(self._of_placings(result.sides), result.coop),
            self._entrants.without_forgotten(_score(result)),
            self.day(at),
            ladder if result.game and ladder else self._ladders[match.ladder],
            self._entrants.without_forgotten(_picks(result)) or "",
        )
        is_void = match.status == "void"
        games = match.each_game()
        here = self.of_match(games[min(pair.old.game, len(games) - 1)])
        return Difference(result.line, match.number, here, in_file, is_void)

    def _match_result(self, sides: Sides) -> matches.NamedSides:
        return matches.named(sides, self._people)

    def _row_result(self, placings: tuple[Placing, ...]) -> matches.NamedSides:
        """In the server's names where it has them, so that a forgotten one isn't shown."""
        person, people = self._entrants.person, {}
        for entrant in (it for side in placings for it in side.entrants):
            if (number := person(entrant)) < 0 and entrant:
                people[number] = Player(number, entrant.name, "")
            else:
                if number not in self._people:
                    self._people |= roster.people(self._ctx, [number])
                people[number] = self._people[number]
        sides = [Side(side.place, tuple(map(person, side.entrants))) for side in placings]
        return matches.named(canonical(sides), people)


def _ended(sides: matches.NamedSides, coop: Coop | None) -> matches.NamedSides:
    return (replace(sides[0], coop=coop),) if coop else sides


def _score(said: Match | FileResult) -> str | None:
    return said.score or spell_scores(said.points, [side.place for side in said.sides]) or None


def _picks(said: FileResult) -> str:
    picked = dict(said.picks)
    sides = sorted(said.sides, key=attrgetter("place")) if picked else []
    return ", ".join(picked[who] for side in sides for who in side.entrants if who in picked)
