"""A scorekeeper's corrections to matches of any age."""

from datetime import date

from bot.errors import NotFound, Refusal
from bot.ids import MatchId, PlayerId
from bot.rating.model import Best
from bot.services.admin import new_results, reassigning, series_corrections
from bot.services.admin.series_corrections import SeriesLeft
from bot.services.core import dates
from bot.services.core.context import Context, Member
from bot.services.ladders import ladders
from bot.services.ladders.previews import Outcome, Proposal
from bot.services.people import roster, score_syntax, traces
from bot.services.people.lineups import Typed
from bot.services.play import kinds
from bot.services.recording import scores, states, trust
from bot.services.reporting.details import valid_score
from bot.services.views import matches
from bot.services.views.matches import Synopsis
from bot.store.records import Fixture, Match, Player
from bot.text import quoted
from bot.values import replace


class Settled(Outcome, frozen=True):
    numbers: list[MatchId]
    counts: bool
    match: Synopsis  # the one that was named
    series: SeriesLeft | None


class Edited(Outcome, frozen=True):
    numbers: list[MatchId]
    series: SeriesLeft | None
    was: Synopsis
    now: Synopsis
    starts_counting: bool
    stays_void: bool
    becomes_final: bool
    drops_scores: bool
    counts_for: tuple[str | None, str | None]  # the game that it did, and the one that it does
    best: Best | None  # which score wins on its ladder, if that changes


class ReportsVoided(Outcome, frozen=True):
    reporter: str | None
    player: str | None
    first: date
    last: date
    numbers: list[MatchId]


class Settle(Proposal, frozen=True, tag="settle"):
    """Void a match, or with `counts`, restore it."""

    number: MatchId
    counts: bool

    def stage(self, ctx: Context) -> Settled:
        ctx.require_scorekeeper("restore a match" if self.counts else "void a match")
        match = states.find_match(ctx, self.number)
        wanted = "counted" if self.counts else "void"
        games = series_corrections.games_meant(ctx, match, lambda game: game.status != wanted)
        if games[0].status == wanted:
            raise states.already(ctx, match)
        for game in games:
            trust.settle(ctx, game, "restored" if self.counts else "voided", self.counts)
        numbers, left = [game.number for game in games], series_corrections.left(ctx, match)
        return Settled(numbers, self.counts, matches.synopsis(ctx, match), left)


class Edit(Proposal, frozen=True, tag="edit"):
    number: MatchId
    result: Typed | None = None
    date: str | None = None
    ladder: str | None = None
    score: str | None = None
    best: Best | None = None
    counts_for: str | None = None

    def stage(self, ctx: Context) -> Edited:
        ctx.require_scorekeeper("edit a match")
        named = states.find_match(ctx, self.number)
        before, after = map(list, zip(*self._with_results(ctx, named), strict=True))
        if self.counts_for:
            fixture = reassigning.game_meant(ctx, after[0], self.counts_for)
            after = reassigning.reassigned(ctx, after, fixture, self.best)
        pairs = zip(before, (self._with_details(ctx, match) for match in after), strict=True)
        if not (changes := [(was, now) for was, now in pairs if was != now]):
            raise Refusal(
                f"That leaves match {named.number} as it is. Give a new `result`, `date`, "
                "`ladder`, `score` or `counts_for`."
            )
        match, edited = next((pair for pair in changes if pair[0] == named), changes[0])
        was_best = scores.best_on(ctx, edited.ladder, edited.timed)
        # A score settles nothing.
        settled = [
            was
            for was, now in changes
            if (was.ladder, was.at, was.sides, was.coop)
            != (now.ladder, now.at, now.sides, now.coop)
        ]
        for was, now in changes:
            now = now if now.points else replace(now, timed=False, best=None)
            if was in settled:
                trust.settle(ctx, now, "edited", counts=was.status != "void")
            else:
                is_edited = was.version != now.version or was.fixture == now.fixture
                trust.amend(ctx, "edited" if is_edited else "reassigned", now)
        if was_best and edited.ladder != match.ladder and not self.best:
            scores.hold_to(ctx, edited.ladder, edited.timed, was_best, edited.ladder)
        best = scores.best_on(ctx, edited.ladder, edited.timed)
        return Edited(
            numbers=[was.number for was, _ in changes],
            series=series_corrections.left(ctx, named),
            was=matches.synopsis(ctx, match),
            now=matches.synopsis(ctx, edited),
            starts_counting=any(was.status in ("pending", "disputed") for was in settled),
            stays_void=any(was.status == "void" for was in settled),
            becomes_final=any(was.status != "void" and not was.is_final for was in settled),
            counts_for=(_game_of(ctx, match), _game_of(ctx, edited)),
            drops_scores=bool(match.points) and not (edited.points or edited.coop),
            best=best if best not in (None, was_best or scores.usual(edited.timed)) else None,
        )

    def _with_results(self, ctx: Context, named: Match) -> list[tuple[Match, Match]]:
        """Each game that is meant, as it is and with its new result."""
        edited = self._with_score(
            ctx, named, new_results.edited(ctx, named, self.result, self.best)
        )
        in_series = new_results.for_a_series(ctx, named, self.result, edited)
        if in_series is None or not (self.result or self.date or self.ladder or self.counts_for):
            return [(named, edited)]
        is_void = named.status == "void"
        games = series_corrections.games_meant(
            ctx, named, lambda it: is_void or it.status != "void"
        )
        if games == [named]:
            return [(named, edited)]
        return [
            (it, in_series(replace(it, score=edited.score) if it == named else it)) for it in games
        ]

    def _with_score(self, ctx: Context, was: Match, match: Match) -> Match:
        """The score as text and the sides' own must not say different things."""
        if match.points != was.points:
            match = replace(match, score=matches.score_note(was))
        if self.score is None:
            return match
        text = valid_score(self.score) if self.score.strip().strip("-") else None
        if match.coop and (total := score_syntax.lone(text or "")):
            timed = scores.are_times(ctx, [total], match.ladder, match)
            return replace(match, score=None, points=(total.points,), timed=timed)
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
            ladder = ladders.pick_for_play(ctx, self.ladder)
            match = self._off_its_pairing(ctx, new_results.moved(ctx, match, ladder, self.best))
        return match

    def _off_its_pairing(self, ctx: Context, moved: Match) -> Match:
        """Make a match a friendly if it has left the ladder of its tournament."""
        fixture = ctx.need(Fixture, moved.fixture) if moved.fixture else None
        if fixture is None or fixture.kind != "tournament" or fixture.ladder == moved.ladder:
            return moved
        if self.counts_for:
            game, ladder = kinds.caption(ctx, fixture), ladders.pick(ctx, fixture.ladder).name
            raise Refusal(f"{quoted(game)} is played on {quoted(ladder)}. Leave out `ladder`.")
        return replace(moved, fixture=None)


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


def _game_of(ctx: Context, match: Match) -> str | None:
    return kinds.caption(ctx, ctx.need(Fixture, match.fixture)) if match.fixture else None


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
