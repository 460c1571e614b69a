"""Telling people that a tournament waits for them: its organiser, or those with a game to play."""

from bot.rating.model import DAY
from bot.services.core import cards, timers
from bot.services.core.cards import MOST_PINGED, Topic
from bot.services.core.context import Context
from bot.services.play.tournaments import directory
from bot.services.play.tournaments.state import Proceedings
from bot.store.records import Tournament
from bot.values import replace

WEEK = 7 * DAY
MOST_IN_A_ROW = 3


def follow(ctx: Context, state: Proceedings) -> None:
    tournament = ctx.need(Tournament, state.tournament.id)
    for kind in (directory.PAUSE, directory.REMINDER):
        cards.mark_stale(ctx, kind, [tournament.id])
    stored = ctx.snapshot.get(Tournament, tournament.id)
    is_newly_stuck = tournament.pause == "stuck" and not (stored and stored.pause == "stuck")
    if state.awaits_organiser and (tournament.pause is None or is_newly_stuck):
        ctx.put(replace(tournament, pause=tournament.pause or "told"))
        topic = Topic(directory.PAUSE, tournament.id, len(state.stages))
        cards.post(ctx, topic, tournament.channel, [tournament.creator], replaces=True)
    if tournament.state == "running" and not quiet_weeks(ctx, state):
        timers.set_for(ctx, directory.REMIND, tournament.id, _last_news(state) + WEEK)


def remind(ctx: Context, number: int) -> None:
    tournament = ctx.get(Tournament, number)
    if tournament is None or tournament.state != "running":
        return
    state = Proceedings(ctx, tournament)
    weeks = quiet_weeks(ctx, state)
    if weeks < MOST_IN_A_ROW:
        timers.set_for(
            ctx, directory.REMIND, number, (ctx.now if weeks else _last_news(state)) + WEEK
        )
    else:
        timers.cancel(ctx, directory.REMIND, number)
    seeds = [seed for game in state.undecided if game.status == "open" for seed in game.seeds]
    members = directory.members(ctx, tournament, seeds)
    if members and 1 <= weeks <= MOST_IN_A_ROW:
        topic = Topic(directory.REMINDER, number)
        cards.post(ctx, topic, tournament.channel, members[:MOST_PINGED], replaces=True)


def is_quiet(ctx: Context, number: int) -> bool:
    """Return whether a reminder still holds."""
    tournament = directory.find(ctx, number)
    return tournament.state == "running" and quiet_weeks(ctx, Proceedings(ctx, tournament)) > 0


def quiet_weeks(ctx: Context, state: Proceedings) -> int:
    return max(0, ctx.now - _last_news(state)) // WEEK


def _last_news(state: Proceedings) -> int:
    """Return when a tournament last had a result, or new games."""
    paired = [game.fixture.made_at for game in state.games if game.fixture]
    reported = [match.reported_at for game in state.games for match in game.progress.matches]
    return max([state.tournament.started_at or 0, *paired, *reported])
