"""A typed report, and the questions that it may raise before it is recorded."""

from msgspec import Struct

from bot.errors import Outdated, Refusal
from bot.ids import DiscordId, LadderId, MatchId, PlayerId
from bot.rating.model import Best, Coop, Outcome, Points, Sides, canonical
from bot.services.core import drafts
from bot.services.core.context import Context, Member
from bot.services.ladders import ladders
from bot.services.people import lineups, roster
from bot.services.people.lineups import Typed, TypedSide
from bot.services.people.score_syntax import Score
from bot.services.people.syntax import Name
from bot.services.recording import scores, series, states, twins
from bot.services.recording.entering import Recorded, confirm_if_awaited, record
from bot.services.recording.twins import Twin
from bot.services.reporting import which_game
from bot.services.reporting.details import Details, check_details, with_game
from bot.services.reporting.which_game import AskWhichGame
from bot.store.records import Player
from bot.text import fold, quoted
from bot.values import replace


class Report(drafts.Content, frozen=True, tag="report"):
    places: tuple[TypedSide, ...]
    details: Details
    adds_guests: bool = False
    is_rematch: bool = False
    games: tuple[Outcome, ...] = ()  # of a series, for whoever is in the first of two places
    scores: tuple[Score, ...] = ()  # one for each place, and they decide the order
    best: Best | None = None
    coop: Coop | None = None


class AskAboutGuests(Struct, frozen=True):
    draft: int
    names: list[Name]
    similar: list[Player]  # to the first of the names
    may_add: bool


class AskIfRematch(Struct, frozen=True):
    draft: int
    twin: Twin


Answer = Recorded | AskAboutGuests | AskIfRematch | AskWhichGame


def duel(
    ctx: Context, outcome: Outcome, opponent: Member, details: Details, games: str | None = None
) -> Answer:
    mine, theirs = series.PLACES[outcome]
    places = (TypedSide(mine, (ctx.member,)), TypedSide(theirs, (opponent,)))
    return submit(ctx, Report(places, details, games=series.read(games, outcome) if games else ()))


def teams(ctx: Context, winners: Typed, losers: Typed, draw: bool, details: Details) -> Answer:
    places = (
        TypedSide(1, lineups.team(ctx, winners)),
        TypedSide(1 if draw else 2, lineups.team(ctx, losers)),
    )
    return submit(ctx, Report(places, details))


def ranking(ctx: Context, order: Typed, details: Details) -> Answer:
    if any(lineups.scores_if_any(ctx, order)):
        raise Refusal(
            "Those look like scores. Give the same text to `/report scores`, which works out the "
            "order. If the numbers are part of guests' names, put the names in quotes."
        )
    return submit(ctx, Report(lineups.order(ctx, order), details))


def by_scores(ctx: Context, typed: Typed, best: Best | None, details: Details) -> Answer:
    places, scored = lineups.scores(ctx, typed)
    return submit(ctx, Report(places, details, scores=scored, best=best))


def cooperative(ctx: Context, players: Typed, won: bool, details: Details) -> Answer:
    places = (TypedSide(1, lineups.team(ctx, players)),)
    return submit(ctx, Report(places, details, coop="won" if won else "lost"))


def submit(ctx: Context, report: Report, draft: int | None = None) -> Answer:
    """Record a report, or hold it in a draft with the question that it raises."""
    try:
        ladder, at, score = check_details(ctx, report.details)
    except ladders.WhichGame as doubt:
        return which_game.ask(ctx, doubt, report, draft)
    names = lineups.strangers(ctx, report.places)
    games = _games(ctx, report)
    if names and not (report.adds_guests and roster.may_add_guests(ctx)):
        return _ask_about(ctx, names, report, draft)

    is_named = report.details.ladder is not None
    points: Points = ()
    if report.scores:  # which of them wins may depend on the game that was arranged
        home = ctx.schedule.occasion(games[0], ladder.id, at, is_named=is_named).ladder
        best = report.best or scores.best_on(ctx, home)
        games[0], points = scores.placed(lineups.sides(ctx, report.places), report.scores, best)

    since = ctx.now - twins.WINDOW
    found = (match for sides in set(games) for match in twins.same_results(ctx, sides, since))
    recent = [match for match in found if match.coop == report.coop]
    recent.sort(key=lambda match: match.number, reverse=True)
    for match in recent:
        if match.interaction == ctx.actor.interaction and match.reporter == roster.author(ctx):
            ctx.discard()  # Discord delivered it twice
            return Recorded(match.number)
    occasion = ctx.schedule.occasion(games[0], ladder.id, at, is_named=is_named)
    if occasion.is_under_way and len(games) > 1:
        raise Refusal(
            "That series already has games on its card. So that none counts twice, tap the others "
            "there, or report them one at a time, without `games`."
        )
    earlier = occasion.echo_of or twins.by_someone_else(ctx, recent, occasion.ladder, at, is_named)
    if earlier and not report.is_rematch:
        twin = twins.hold_for(ctx, earlier)
        return AskIfRematch(drafts.save(ctx, report, draft), twin)
    if draft:
        drafts.close(ctx, draft)
    match = record(
        ctx, occasion, games[0], at, score, then=games[1:], points=points, coop=report.coop
    )
    if report.best:
        scores.remember(ctx, match, report.best)
    return Recorded(match.number)


def name_game(ctx: Context, draft: int, ladder: LadderId | None) -> Answer:
    report = drafts.load(ctx, draft, Report)
    return submit(ctx, replace(report, details=with_game(ctx, report.details, ladder)), draft)


def add_guests(ctx: Context, draft: int) -> Answer:
    roster.require_guest_rights(ctx)
    return submit(ctx, replace(drafts.load(ctx, draft, Report), adds_guests=True), draft)


def use_members(ctx: Context, draft: int, only: DiscordId | None) -> Answer:
    """Put members in place of the unknown names that they alone have: all of them, or one."""
    report = drafts.load(ctx, draft, Report)
    names = [name for name in lineups.strangers(ctx, report.places) if len(name.members) == 1]
    members = lineups.members_meant(name for name in names if only in (None, name.members[0].id))
    if not members:
        raise Outdated("That question is already answered.")
    return submit(ctx, replace(report, places=lineups.substitute(report.places, members)), draft)


def use_player(ctx: Context, draft: int, player: PlayerId, unknown: int) -> Answer:
    """Put a known player in place of the first of so many unknown names."""
    report = drafts.load(ctx, draft, Report)
    names = lineups.strangers(ctx, report.places)
    if len(names) != unknown or not ctx.get(Player, player):
        raise Outdated("That question is already answered.")
    places = lineups.substitute(report.places, {fold(names[0].text): player})
    return submit(ctx, replace(report, places=places), draft)


def as_rematch(ctx: Context, draft: int) -> Answer:
    return submit(ctx, replace(drafts.load(ctx, draft, Report), is_rematch=True), draft)


def as_same_game(ctx: Context, draft: int, number: MatchId) -> Answer | None:
    """Drop the second report. It confirms the first if it can, or replaces one since undone."""
    match = states.find_match(ctx, number)
    if match.status == "void" and not match.is_final:
        return as_rematch(ctx, draft)
    told = _games(ctx, drafts.load(ctx, draft, Report)) if match.series else []
    drafts.close(ctx, draft)
    return confirm_if_awaited(ctx, match, told)


def _games(ctx: Context, report: Report) -> list[Sides]:
    sides = lineups.sides(ctx, report.places)
    if not report.games:
        return [canonical(sides)]
    mine, theirs = sides
    return [series.sides_of(mine, theirs, outcome) for outcome in report.games]


def _ask_about(ctx: Context, names: list[Name], report: Report, draft: int | None) -> Answer:
    ctx.discard()
    similar = roster.similar(ctx, names[0].text)
    if not any(name.members for name in names):
        unknown = f"No player here is called {quoted(names[0].text)}."
        roster.require_guest_rights(ctx, unknown + roster.did_you_mean(similar))
    draft = drafts.save(ctx, report, draft)
    return AskAboutGuests(draft, names, similar, roster.may_add_guests(ctx))
