"""A scorekeeper's corrections to matches of any age."""

from datetime import date

from bot.errors import NotFound, Refusal
from bot.ids import MatchId, PlayerId
from bot.rating.model import Best
from bot.services.admin import new_results
from bot.services.core import dates
from bot.services.core.context import Context, Member
from bot.services.ladders import ladders
from bot.services.ladders.previews import Outcome, Proposal
from bot.services.people import roster, traces
from bot.services.people.lineups import Typed
from bot.services.recording import scores, states, trust
from bot.services.reporting.details import valid_score
from bot.services.views import matches
from bot.services.views.matches import Synopsis
from bot.store.records import Ladder, Match, Player
from bot.text import quoted
from bot.values import replace


class Voided(Outcome, frozen=True):
    number: MatchId
    match: Synopsis


class Restored(Outcome, frozen=True):
    number: MatchId
    match: Synopsis


class Edited(Outcome, frozen=True):
    number: MatchId
    was: Synopsis
    now: Synopsis
    starts_counting: bool
    stays_void: bool
    becomes_final: bool
    drops_scores: bool
    best: Best | None  # what the ladder is told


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
    best: Best | None = None

    def stage(self, ctx: Context) -> Edited:
        ctx.require_scorekeeper("edit a match")
        match = states.find_match(ctx, self.number)
        edited = new_results.edited(ctx, match, self.result, self.best)
        edited = self._with_details(ctx, self._with_score(match, edited))
        if edited == match:
            raise Refusal(
                f"That leaves match {match.number} as it is. Give a new `result`, `date`, "
                "`ladder` or `score`."
            )
        # A score settles nothing.
        settles = replace(edited, score=match.score, points=match.points) != match
        counts = match.status != "void"
        if settles:
            trust.settle(ctx, edited, "edited", counts)
        else:
            trust.amend(ctx, "edited", edited)
        best = self.best
        if edited.ladder != match.ladder:
            if ctx.need(Ladder, match.ladder).best and not ctx.need(Ladder, edited.ladder).best:
                best = best or scores.best_in(ctx, match)
            scores.forget(ctx, match)
        if best:
            scores.remember(ctx, ctx.need(Match, match.number), best)
        return Edited(
            number=match.number,
            was=matches.synopsis(ctx, match),
            now=matches.synopsis(ctx, edited),
            starts_counting=settles and counts and match.status != "counted",
            stays_void=settles and not counts,
            becomes_final=settles and counts and not match.is_final,
            drops_scores=bool(match.points) and not edited.points,
            best=best if best == scores.best_on(ctx, edited.ladder) else None,
        )

    def _with_score(self, was: Match, match: Match) -> Match:
        """The score as text and the sides' own must not say different things."""
        if match.points != was.points:
            match = replace(match, score=matches.score_note(was))
        if self.score is None:
            return match
        text = valid_score(self.score) if self.score.strip().strip("-") else None
        is_remark = text is not None and not any(map(str.isdigit, text))
        if text == was.score == match.score is not None:
            return match
        if is_remark or match.points != was.points:
            return replace(match, score=text)
        return replace(match, score=text, points=())

    def _with_details(self, ctx: Context, match: Match) -> Match:
        if self.date:
            day = dates.read_day(self.date, ctx.zone, ctx.now)
            # Naming the day that it already has keeps its place among that day's matches.
            if not dates.start_of(day, ctx.zone) <= match.at <= dates.end_of(day, ctx.zone):
                match = replace(match, at=dates.played_at(day, ctx.zone, ctx.now))
        if self.ladder:
            match = replace(match, ladder=ladders.pick_for_play(ctx, self.ladder).id)
        return match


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
