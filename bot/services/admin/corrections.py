"""A scorekeeper's corrections to matches of any age."""

from datetime import date

from msgspec import Struct

from bot.errors import NotFound, Refusal
from bot.ids import MatchId, PlayerId
from bot.rating.model import ANONYMOUS, Side, Sides, canonical
from bot.services.core import dates
from bot.services.core.context import Context, Member
from bot.services.ladders import ladders
from bot.services.ladders.previews import Outcome, Proposal
from bot.services.people import lineups, roster, traces
from bot.services.people.lineups import Typed
from bot.services.reporting import reports, states, trust
from bot.services.views import matches
from bot.services.views.matches import Synopsis
from bot.store.records import Match, Player
from bot.text import fold, quoted
from bot.values import replace

_SWAP = {"swap", "flip", "reverse"}
_DRAW = {"draw", "tie"}


class Voided(Outcome, frozen=True):
    number: MatchId
    match: Synopsis


class Restored(Outcome, frozen=True):
    number: MatchId
    match: Synopsis


class NewNames(Struct, frozen=True):
    """What becomes of the names in an edit that no player has."""

    members: tuple[tuple[str, str], ...] = ()  # as typed, and the member it is taken for
    guests: tuple[tuple[str, list[Player]], ...] = ()  # as typed, and players with similar names


class Edited(Outcome, frozen=True):
    number: MatchId
    was: Synopsis
    now: Synopsis
    names: NewNames
    starts_counting: bool
    stays_void: bool
    becomes_final: bool


class ReportsVoided(Outcome, frozen=True):
    reporter: str | None
    player: str | None
    first: date
    last: date
    numbers: list[MatchId]


class Void(Proposal, frozen=True, tag="void"):
    number: MatchId

    def stage(self, ctx: Context) -> Voided:
        ctx.require_scorekeeper("void a match")
        match = states.find_match(ctx, self.number)
        if match.status == "void":
            raise states.already(ctx, match)
        trust.settle(ctx, match, "voided", counts=False)
        return Voided(match.number, matches.synopsis(ctx, match))


class Restore(Proposal, frozen=True, tag="restore"):
    number: MatchId

    def stage(self, ctx: Context) -> Restored:
        ctx.require_scorekeeper("restore a match")
        match = states.find_match(ctx, self.number)
        if match.status == "counted":
            raise states.already(ctx, match)
        trust.settle(ctx, match, "restored", counts=True)
        return Restored(match.number, matches.synopsis(ctx, match))


class Edit(Proposal, frozen=True, tag="edit"):
    number: MatchId
    result: Typed | None = None
    date: str | None = None
    ladder: str | None = None
    score: str | None = None

    def stage(self, ctx: Context) -> Edited:
        ctx.require_scorekeeper("edit a match")
        match = states.find_match(ctx, self.number)
        edited, names = match, NewNames()
        if self.result:
            sides, names = self._sides(ctx, match, self.result)
            edited = replace(match, sides=sides)
        edited = self._with_details(ctx, edited)
        if edited == match:
            raise Refusal(
                f"That leaves match {match.number} as it is. Give a new `result`, `date`, "
                "`ladder` or `score`."
            )
        settles = replace(edited, score=match.score) != match  # a score settles nothing
        counts = match.status != "void"
        if settles:
            trust.settle(ctx, edited, "edited", counts)
        else:
            trust.amend(ctx, "edited", edited)
        return Edited(
            number=match.number,
            was=matches.synopsis(ctx, match),
            now=matches.synopsis(ctx, edited),
            names=names,
            starts_counting=settles and counts and match.status != "counted",
            stays_void=settles and not counts,
            becomes_final=settles and counts and not match.is_final,
        )

    def _with_details(self, ctx: Context, match: Match) -> Match:
        if self.date:
            day = dates.read_day(self.date, ctx.zone, ctx.now)
            # Naming the day that it already has keeps its place among that day's matches.
            if not dates.start_of(day, ctx.zone) <= match.at <= dates.end_of(day, ctx.zone):
                match = replace(match, at=dates.played_at(day, ctx.zone, ctx.now))
        if self.ladder:
            match = replace(match, ladder=ladders.pick_open(ctx, self.ladder).id)
        if self.score is not None:
            is_cleared = not self.score.strip().strip("-")
            match = replace(match, score=reports.valid_score("" if is_cleared else self.score))
        return match

    @staticmethod
    def _sides(ctx: Context, match: Match, result: Typed) -> tuple[Sides, NewNames]:
        word = fold(result.text)
        if word in _SWAP | _DRAW:
            turn = -1 if word in _SWAP else 0
            turned = [Side(side.place * turn, side.players) for side in match.sides]
            return canonical(turned), NewNames()
        # Forgotten players and anonymous seats can be named only here, in their own match.
        people = roster.people(ctx, match.players)
        nameless = {it.folded: p for p, it in people.items() if it.forgotten or p == ANONYMOUS}
        places = lineups.substitute(lineups.order(ctx, result), nameless)
        unquoted = [name for name in lineups.strangers(ctx, places) if not name.is_quoted]
        members = lineups.members_meant(unquoted)
        places = lineups.substitute(places, members)
        taken_for = tuple((it.text, it.members[0].name) for it in unquoted[:10] if it.members)
        guests = tuple(
            (it.text, roster.similar(ctx, it.text)) for it in lineups.strangers(ctx, places)[:10]
        )
        # A merged player keeps the id that they had here, so that the merge can be taken back.
        as_was = {ctx.root(player): player for player in match.players}
        sides = [
            Side(side.place, tuple(as_was.get(ctx.root(p), p) for p in side.players))
            for side in lineups.sides(ctx, places)
        ]
        return canonical(sides), NewNames(taken_for, guests)


class VoidReports(Proposal, frozen=True, tag="void-reports"):
    """Void the reports from one day to another that one member made, or one player is in."""

    reporter: Member | MatchId | None  # or the number of a match that they reported
    since: str
    until: str | None = None
    player: Member | str | None = None

    def stage(self, ctx: Context) -> ReportsVoided:
        ctx.require_scorekeeper("void a member's reports")
        first = dates.read_day(self.since, ctx.zone, ctx.now)
        last = dates.read_day(self.until or "today", ctx.zone, ctx.now)
        start, end = dates.start_of(first, ctx.zone), dates.end_of(last, ctx.zone)
        reporter = player = None
        selections = []
        if self.reporter is not None:
            reporter, ids = _ids_of(ctx, self.reporter, start)
            selections.append({m for p in ids for m in ctx.store.reported_by(p, ids[p])})
        if self.player is not None:
            player, ids = _ids_of(ctx, self.player, start)
            selections.append({m for p in ids for m in _reports_with(ctx, p, ids[p])})
        if not selections:
            raise Refusal(
                "Say which reports: those by a `member` or the `reporter_of` a match, or those "
                "with a `player`."
            )
        selected = sorted(set.intersection(*selections), key=lambda match: match.number)
        found = [it for it in selected if it.reported_at <= end and it.status != "void"]
        if not found:
            which = quoted(whose(reporter, player), 150)
            raise NotFound(f"There are no reports {which} from {first} to {last} to void.")
        for match in found:
            trust.settle(ctx, match, "voided", counts=False)
        return ReportsVoided(reporter, player, first, last, [match.number for match in found])


def whose(reporter: str | None, player: str | None) -> str:
    """`by Ada with Ben`, for the refusal and the preview alike."""
    return " ".join(f"{how} {name}" for how, name in (("by", reporter), ("with", player)) if name)


def _ids_of(
    ctx: Context, who: Member | str | MatchId, start: int
) -> tuple[str, dict[PlayerId, int]]:
    """Someone's name, and each of their player ids with the time from which to look at it."""
    if isinstance(who, str):
        player = roster.find(ctx, who)
    elif isinstance(who, int):
        if (reporter := states.find_match(ctx, who).reporter) is None:
            raise Refusal(f"Match {who} was imported. See `/imports undo`.")
        player = ctx.need(Player, reporter)
    else:
        # Enrolling them would store a forgotten member's name again.
        traceable = max(start, ctx.now - traces.LIFETIME + 1)
        ids = dict.fromkeys(traces.former_players(ctx, who.id), traceable)
        if own := ctx.store.member(who.id):
            return own.name, ids | {own.id: start}
        return roster.display_name(who), ids
    return player.name, {player.id: start}


def _reports_with(ctx: Context, player: PlayerId, since: int) -> list[Match]:
    return ctx.store.reported_with(roster.aliases(ctx, ctx.root(player)), since)
