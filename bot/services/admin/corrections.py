"""A scorekeeper's corrections to matches of any age."""

from bot.errors import NotFound, Refusal
from bot.ids import MatchId, PlayerId
from bot.rating.model import ANONYMOUS, Side, Sides, canonical
from bot.services.core import dates
from bot.services.core.context import Context, Member
from bot.services.ladders import ladders
from bot.services.ladders.previews import Proposal, Summary
from bot.services.people import lineups, roster, traces
from bot.services.people.lineups import Typed
from bot.services.reporting import reports, states, trust
from bot.services.views import matches
from bot.store.records import Match, Player
from bot.text import count, fold, listing, quoted
from bot.values import replace

_SWAP = {"swap", "flip", "reverse"}
_DRAW = {"draw", "tie"}


class Void(Proposal, frozen=True):
    number: MatchId

    def stage(self, ctx: Context) -> Summary:
        ctx.require_scorekeeper("void a match")
        match = states.find_match(ctx, self.number)
        if match.status == "void":
            raise states.already(ctx, match)
        trust.settle(ctx, match, "voided", counts=False)
        return _summary(match, "Void", "voided", [_line(ctx, match)])


class Restore(Proposal, frozen=True):
    number: MatchId

    def stage(self, ctx: Context) -> Summary:
        ctx.require_scorekeeper("restore a match")
        match = states.find_match(ctx, self.number)
        if match.status == "counted":
            raise states.already(ctx, match)
        trust.settle(ctx, match, "restored", counts=True)
        return _summary(match, "Restore", "restored", [_line(ctx, match)])


class Edit(Proposal, frozen=True):
    number: MatchId
    result: Typed | None = None
    date: str | None = None
    ladder: str | None = None
    score: str | None = None

    def stage(self, ctx: Context) -> Summary:
        ctx.require_scorekeeper("edit a match")
        match = states.find_match(ctx, self.number)
        edited = match
        notes: list[str] = []
        if self.result:
            sides, notes = self._sides(ctx, match, self.result)
            edited = replace(edited, sides=sides)
        if self.date:
            day = dates.read_day(self.date, ctx.zone, ctx.now)
            # Naming the day that it already has keeps its place among that day's matches.
            if not dates.start_of(day, ctx.zone) <= match.at <= dates.end_of(day, ctx.zone):
                edited = replace(edited, at=dates.played_at(day, ctx.zone, ctx.now))
        if self.ladder:
            edited = replace(edited, ladder=ladders.pick_open(ctx, self.ladder).id)
        if self.score is not None:
            edited = replace(
                edited, score=reports.valid_score(self.score.strip().strip("-") and self.score)
            )
        if edited == match:
            raise Refusal(
                f"That leaves match {match.number} as it is. Give a new `result`, `date`, "
                "`ladder` or `score`."
            )
        if replace(edited, score=match.score) == match:
            trust.amend(ctx, "edited", edited)  # a score settles nothing
        else:
            counts = match.status != "void"
            if match.status != "counted":
                notes.append("This makes it count." if counts else "It stays void until restored.")
            if counts and not match.is_final:
                notes.append("The edit is final: its players can no longer undo or dispute it.")
            trust.settle(ctx, edited, "edited", counts)
        lines = [f"Was: {_line(ctx, match)}", f"Now: {_line(ctx, edited)}", *notes]
        return _summary(match, "Edit", "edited", lines)

    @staticmethod
    def _sides(ctx: Context, match: Match, result: Typed) -> tuple[Sides, list[str]]:
        word = fold(result.text)
        if word in _SWAP | _DRAW:
            turn = -1 if word in _SWAP else 0
            return canonical([Side(side.place * turn, side.players) for side in match.sides]), []
        # Forgotten players and anonymous seats can be named only here, in their own match.
        people = roster.people(ctx, match.players)
        nameless = {it.folded: p for p, it in people.items() if it.forgotten or p == ANONYMOUS}
        places = lineups.substitute(lineups.order(ctx, result), nameless)
        unquoted = [name for name in lineups.strangers(ctx, places) if not name.is_quoted]
        members = lineups.members_meant(unquoted)
        places = lineups.substitute(places, members)
        notes = [
            f"{name.text} is the member @{name.members[0].name}. For a guest, put it in quotes."
            for name in unquoted[:10]
            if name.members
        ]
        for name in lineups.strangers(ctx, places)[:10]:
            hint = roster.did_you_mean(roster.similar(ctx, name.text))
            notes.append(f"{name.text} becomes a new guest.{hint}")
        # A merged player keeps the id that they had here, so that the merge can be taken back.
        as_was = {ctx.root(player): player for player in match.players}
        sides = [
            Side(side.place, tuple(as_was.get(ctx.root(p), p) for p in side.players))
            for side in lineups.sides(ctx, places)
        ]
        return canonical(sides), notes


class VoidReports(Proposal, frozen=True):
    """Void the reports from one day to another that one member made, or one player is in."""

    reporter: Member | MatchId | None  # or the number of a match that they reported
    since: str
    until: str | None = None
    player: Member | str | None = None

    def stage(self, ctx: Context) -> Summary:
        ctx.require_scorekeeper("void a member's reports")
        first = dates.read_day(self.since, ctx.zone, ctx.now)
        last = dates.read_day(self.until or "today", ctx.zone, ctx.now)
        start, end = dates.start_of(first, ctx.zone), dates.end_of(last, ctx.zone)
        whose, selections = [], []
        if self.reporter is not None:
            name, ids = _ids_of(ctx, self.reporter, start)
            whose.append(f"by {name}")
            selections.append({m for p in ids for m in ctx.store.reported_by(p, ids[p])})
        if self.player is not None:
            name, ids = _ids_of(ctx, self.player, start)
            whose.append(f"with {name}")
            selections.append({m for p in ids for m in _reports_with(ctx, p, ids[p])})
        if not selections:
            raise Refusal(
                "Say which reports: those by a `member` or the `reporter_of` a match, or those "
                "with a `player` or `guest`."
            )
        selected = sorted(set.intersection(*selections), key=lambda match: match.number)
        found = [it for it in selected if it.reported_at <= end and it.status != "void"]
        if not found:
            which = quoted(" ".join(whose), 150)
            raise NotFound(f"There are no reports {which} from {first} to {last} to void.")
        for match in found:
            trust.settle(ctx, match, "voided", counts=False)
        what = " ".join([count(len(found), "report"), *whose])
        numbers = listing([str(match.number) for match in found], 30)
        lines = [f"Reported from {first} to {last}: {numbers}."]
        return Summary(f"Void {what}?", f"Voided {what}", lines, announce=True)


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


def _line(ctx: Context, match: Match) -> str:
    return matches.cite(matches.synopsis(ctx, match), 700)


def _summary(match: Match, verb: str, past: str, lines: list[str]) -> Summary:
    number = match.number
    return Summary(f"{verb} match {number}?", f"Match {number} was {past}", lines, announce=True)
