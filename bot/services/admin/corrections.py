"""Corrections to matches of any age, by a scorekeeper or a tournament's organiser."""

from datetime import date

from bot.errors import NotAllowed, NotFound, Refusal
from bot.ids import MatchId, PlayerId
from bot.rating.model import Best
from bot.services.admin import new_games, new_results, reassigning
from bot.services.core import dates
from bot.services.core.context import Context, Member
from bot.services.ladders import ladders
from bot.services.ladders.previews import Outcome, Proposal
from bot.services.people import rooted, roster, score_syntax, traces
from bot.services.people.lineups import Typed
from bot.services.play import fixtures, kinds
from bot.services.recording import rulings, scores, states, trust, typed_games
from bot.services.reporting.details import valid_score
from bot.services.views import named_results
from bot.services.views.named_results import Synopsis
from bot.store.records import Fixture, Match, NoteAction, Player, Result
from bot.text import quoted
from bot.values import replace


class Settled(Outcome, frozen=True):
    number: MatchId
    counts: bool
    match: Synopsis
    no_longer_for: str | None  # A series that was begun again while this match was void.
    can_be_disputed: bool


class Edited(Outcome, frozen=True):
    number: MatchId
    was: Synopsis
    now: Synopsis
    starts_counting: bool
    stays_void: bool
    becomes_final: bool
    can_be_disputed: bool
    drops_scores: bool
    # These are the game that it counted for, and the one that it counts for now.
    counts_for: tuple[str | None, str | None]
    best: Best | None  # This score wins on its ladder from now on, if that changes.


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
        match = states.find_match(ctx, self.number)
        rulings.require_right_to_correct(ctx, match)
        if match.status == ("counted" if self.counts else "void"):
            raise states.wrong_state_error(ctx, match)
        was_replaced = self.counts and _was_begun_again(ctx, match)
        settled = replace(match, fixture=None) if was_replaced else match
        rulings.settle(ctx, settled, "restored" if self.counts else "voided", self.counts)
        no_longer_for = _game_of(ctx, match) if was_replaced else None
        synopsis = named_results.synopsis(ctx, settled)
        return Settled(match.number, self.counts, synopsis, no_longer_for, not ctx.is_scorekeeper)


def _was_begun_again(ctx: Context, match: Match) -> bool:
    """Return whether a void series has been started afresh on its card since."""
    if match.status != "void" or match.fixture is None:
        return False
    begun = fixtures.series_under_way(ctx, ctx.need(Fixture, match.fixture))
    return begun is not None and begun.seq > match.seq


class Edit(Proposal, frozen=True, tag="edit"):
    number: MatchId
    result: Typed | None = None
    date: str | None = None
    ladder: str | None = None
    score: str | None = None
    best: Best | None = None
    counts_for: str | None = None
    games: str | None = None

    def stage(self, ctx: Context) -> Edited:
        match = states.find_match(ctx, self.number)
        rulings.require_right_to_correct(ctx, match)
        edited = self._with_tally_in_its_place(ctx, match)._with_new_result(ctx, match)
        if self.counts_for:
            fixture = reassigning.game_meant(ctx, edited, self.counts_for)
            edited = reassigning.reassigned(ctx, edited, fixture, self.best)
        edited = self._with_details(ctx, edited)
        fixture = ctx.need(Fixture, edited.fixture) if edited.fixture else None
        is_open = fixture is not None and fixture.state == "open"
        if fixture and is_open and not kinds.is_filled_by(ctx, fixture, edited.sides):
            edited = replace(edited, fixture=None)  # The series goes on between its own sides.
        if edited == match:
            raise Refusal(
                f"That leaves match {match.number} as it is. Give a new `result`, `games`, "
                "`date`, `ladder`, `score` or `counts_for`."
            )

        if not ctx.is_scorekeeper:
            _require_within_organisers_rights(ctx, match, edited)
        if edited.fixture != match.fixture:
            can_be_undone = edited.fixture is None and not ctx.is_scorekeeper
            edited = replace(edited, former_fixture=match.fixture if can_be_undone else None)

        was_best = scores.best_on(ctx, edited.ladder, edited.timed)
        had_points, has_points = _has_points(match), _has_points(edited)
        if not has_points:
            edited = edited.with_result(replace(edited.result, timed=False, best=None))
        is_settled = _what_is_rated(match) != _what_is_rated(edited)  # A score settles nothing.
        if is_settled:
            rulings.settle(ctx, edited, "edited", counts=match.status != "void")
        else:
            _amend(ctx, match, edited)
        if was_best and edited.ladder != match.ladder and not self.best:
            scores.hold_to(ctx, edited.ladder, edited.timed, was_best, edited.ladder)
        best = scores.best_on(ctx, edited.ladder, edited.timed)
        stored = ctx.need(Match, match.number)
        return Edited(
            number=match.number,
            was=named_results.synopsis(ctx, match),
            now=named_results.synopsis(ctx, edited),
            starts_counting=stored.status == "counted" and match.status != "counted",
            stays_void=is_settled and match.status == "void",
            becomes_final=stored.is_final and not match.is_final and match.status != "void",
            can_be_disputed=stored.status == stored.organiser_ruling and not ctx.is_scorekeeper,
            counts_for=(_game_of(ctx, match), _game_of(ctx, edited)),
            drops_scores=had_points and not (has_points or edited.coop),
            best=best if best not in (None, was_best or scores.usual(edited.timed)) else None,
        )

    def _with_tally_in_its_place(self, ctx: Context, match: Match) -> "Edit":
        """Return the edit that is meant, if a tally such as `3-2` is its `result` or `score`."""
        if self.games:
            return self
        if self.result and typed_games.totals(self.result.text):
            if new_games.are_the_games(ctx, match, self.result.text):
                return replace(self, result=None, games=self.result.text)
            return replace(self, result=None, score=self.score or self.result.text)
        if self.score and new_games.are_the_games(ctx, match, self.score):
            return replace(self, score=None, games=self.score)
        return self

    def _with_new_result(self, ctx: Context, match: Match) -> Match:
        if match.games or self.games:
            edited = new_games.edited(ctx, match, self.result, self.games, self.best)
        else:
            edited = match.with_result(new_results.edited(ctx, match, self.result, self.best))
        if not edited.games:
            before = edited if match.games else match
            return edited.with_result(self._with_score(ctx, before, edited))
        if self.score is None:
            return edited
        return edited.with_result(new_games.with_score(edited, self._score_text()))

    def _score_text(self) -> str | None:
        """Return the new score. A dash removes the old one."""
        return valid_score(self.score) if (self.score or "").strip().strip("-") else None

    def _with_score(self, ctx: Context, before: Match, edited: Match) -> Result:
        """Return a single game's result with its typed score, which must fit its points."""
        result = edited.result
        has_new_points = result.points != before.points
        if has_new_points:
            result = replace(result, score=named_results.score_note(before))
        if self.score is None:
            return result
        text = self._score_text()
        total = score_syntax.lone(text or "") if result.coop else None
        if total:
            timed = scores.are_times(ctx, [total], edited.ladder, edited)
            return replace(result, score=None, points=(total.points,), timed=timed)
        if text is not None and text == before.score == result.score:
            return result
        is_remark = text is not None and not any(map(str.isdigit, text))
        if is_remark or has_new_points:
            return replace(result, score=text)
        return replace(result, score=text, points=())

    def _with_details(self, ctx: Context, match: Match) -> Match:
        if self.date:
            day = dates.read_day(self.date, ctx.zone, ctx.now)
            # Naming the day that it already has keeps its place among that day's matches.
            if not dates.start_of(day, ctx.zone) <= match.at <= dates.end_of(day, ctx.zone):
                match = match.moved_to(dates.played_at(day, ctx.zone, ctx.now))
        if self.ladder:
            ladder = ladders.resolve_for_play(ctx, self.ladder)
            match = self._with_its_game(ctx, new_results.moved(ctx, match, ladder, self.best))
        return match

    def _with_its_game(self, ctx: Context, moved: Match) -> Match:
        """Take a moved match's arranged game along. A tournament's stays, and needs a result."""
        fixture = ctx.need(Fixture, moved.fixture) if moved.fixture else None
        if fixture is None or fixture.ladder == moved.ladder:
            return moved
        if fixture.kind != "tournament":
            ctx.put(replace(fixture, ladder=moved.ladder, merged_from=None))
            return moved
        if self.counts_for:
            game, ladder = kinds.caption(ctx, fixture), ladders.resolve(ctx, fixture.ladder).name
            raise Refusal(f"{quoted(game)} is played on {quoted(ladder)}. Leave out `ladder`.")
        return replace(moved, fixture=None)


def _amend(ctx: Context, match: Match, edited: Match) -> None:
    """Store an edit that moves no rating, and so settles nothing."""
    is_reassigned = match.version == edited.version and match.fixture != edited.fixture
    action: NoteAction = "reassigned" if is_reassigned else "edited"
    is_organisers = not ctx.is_scorekeeper and edited.status != "void"
    if is_organisers and (edited.status == "counted" or edited.former_fixture):
        rulings.settle(ctx, edited, action, counts=True)  # Its players can dispute it anew.
    else:
        trust.amend(ctx, action, edited)


def _require_within_organisers_rights(ctx: Context, match: Match, edited: Match) -> None:
    """Keep an organiser's edit from reaching other players, ladders, seasons or games."""
    if edited.fixture:
        rulings.require_right_to_correct(ctx, edited)
    if edited.ladder != match.ladder or edited.best != match.best:
        raise NotAllowed("It takes a scorekeeper to change a match's ladder, or which score wins.")
    if rooted.players_in(ctx, edited.sides) != rooted.players_in(ctx, match.sides):
        raise NotAllowed("It takes a scorekeeper to change who played in a match.")
    trust.require_open_season(ctx, edited)


class VoidReports(Proposal, frozen=True, tag="void-reports"):
    """Void the reports from one day to another that one member made, or one player is in."""

    reporter: Member | MatchId | None  # This may also be the number of a match that they reported.
    since: str
    until: str | None = None
    player: Member | str | None = None

    def stage(self, ctx: Context) -> ReportsVoided:
        ctx.require_scorekeeper("Only a scorekeeper can void a member's reports.")
        first = dates.read_day(self.since, ctx.zone, ctx.now)
        last = dates.read_day(self.until or "today", ctx.zone, ctx.now)
        start, end = dates.start_of(first, ctx.zone), dates.end_of(last, ctx.zone)
        reporter = player = None
        selections = []
        if self.reporter is not None:
            reporter, ids = _ids_of(ctx, self.reporter, start)
            selections.append(
                {match for own in ids for match in ctx.store.reported_by(own, ids[own])}
            )
        if self.player is not None:
            player, ids = _ids_of(ctx, self.player, start)
            selections.append({match for own in ids for match in _reports_with(ctx, own, ids[own])})
        if not selections:
            raise Refusal(
                "Say which reports: those by a `member` or the `reporter_of` a match, or those "
                "with a `player`."
            )
        selected = sorted(set.intersection(*selections), key=lambda match: match.number)
        found = [match for match in selected if match.reported_at <= end and match.status != "void"]
        if not found:
            raise NotFound(f"There are no such reports from {first} to {last} to void.")
        for match in found:
            rulings.settle(ctx, match, "voided", counts=False)
        return ReportsVoided(reporter, player, first, last, [match.number for match in found])


def _what_is_rated(match: Match) -> object:
    return match.ladder, match.coop, [(game.at, game.sides) for game in match.played]


def _has_points(match: Match) -> bool:
    return any(game.points for game in match.played)


def _game_of(ctx: Context, match: Match) -> str | None:
    return kinds.caption(ctx, ctx.need(Fixture, match.fixture)) if match.fixture else None


def _ids_of(
    ctx: Context, who: Member | str | MatchId, start: int
) -> tuple[str, dict[PlayerId, int]]:
    """Return someone's name, and each of their player ids with the time from which to look."""
    if isinstance(who, str):
        player = roster.find(ctx, who)
    elif isinstance(who, int):
        reporter = states.find_match(ctx, who).reporter
        if reporter is None:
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
