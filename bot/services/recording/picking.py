"""Saying who played what, after a result is in. It changes no rating and no state."""

from msgspec import Struct

from bot.errors import NotAllowed, Outdated
from bot.ids import MatchId, PlayerId
from bot.rating.model import ANONYMOUS
from bot.services.core.context import Context
from bot.services.core.questions import Request
from bot.services.ladders import picks
from bot.services.people import roster
from bot.services.recording import series, states, trust
from bot.store.records import Match, Note
from bot.values import replace

SEATS_AT_ONCE = 5  # as many fields as a form has
MAX_CHANGES = 10  # by one player on one match


class PickedSeat(Struct, frozen=True):
    player: PlayerId
    name: str
    pick: str | None


def is_offered(ctx: Context, match: Match) -> bool:
    return states.state(ctx, match) not in ("void", "expired") and ctx.store.has_picks(match.ladder)


def seats(ctx: Context, number: MatchId) -> list[PickedSeat]:
    """Of a larger match: the member's own, and then those that have no pick yet."""
    match = _open_to_member(ctx, number)
    picked, people = picks.shown(ctx, match), roster.people(ctx, match.players)
    players = [player for player in match.players if player != ANONYMOUS]
    if len(players) > SEATS_AT_ONCE:
        players.sort(key=lambda it: (people[it].discord_id != ctx.member.id, it in picked))
    return [PickedSeat(it, people[it].name, picked.get(it)) for it in players[:SEATS_AT_ONCE]]


class SayPicks(Request[MatchId], frozen=True, tag="say-picks"):
    number: MatchId
    typed: dict[PlayerId, str]
    is_series: bool  # then also for its other games in which a player had the same pick, or none

    def carry_out(self, ctx: Context) -> MatchId:
        match = _open_to_member(ctx, self.number)
        typed = {player: pick for player, pick in self.typed.items() if player in match.players}
        for game in series.games(ctx, match) if self.is_series else [match]:
            had, latest = dict(game.picks), dict(match.picks)
            alike = [it for it in game.players if had.get(it) in (None, latest.get(it))]
            _say(ctx, game, {player: typed[player] for player in alike if player in typed})
        return self.number


def fill(ctx: Context, number: MatchId, typed: dict[PlayerId, str]) -> bool:
    """From a second report of a game, for its empty seats. Returns whether that added any."""
    match, told = states.find_match(ctx, number), {ctx.root(p): it for p, it in typed.items()}
    is_added = False
    for game in series.reported_with(ctx, match) if _is_involved(ctx, match) else []:
        empty = set(game.players) - dict(game.picks).keys()
        is_added |= _say(ctx, game, {p: told[ctx.root(p)] for p in empty if ctx.root(p) in told})
    return is_added


def _say(ctx: Context, game: Match, typed: dict[PlayerId, str]) -> bool:
    picked = picks.settled(ctx, game.ladder, typed, game.picks)
    if picked == game.picks:
        return False
    if not ctx.is_scorekeeper:
        _require_leave(ctx, game, is_replacing=not set(game.picks) <= set(picked))
    trust.amend(ctx, "picked", replace(game, picks=picked))
    return True


def _is_involved(ctx: Context, match: Match) -> bool:
    involved = [*match.players, *filter(None, [match.reporter])]
    return ctx.is_scorekeeper or roster.is_among(ctx, list(map(ctx.root, involved)))


def _open_to_member(ctx: Context, number: MatchId) -> Match:
    ctx.require_unblocked()
    match = states.find_match(ctx, number)
    if states.state(ctx, match) in ("void", "expired"):
        raise states.already(ctx, match)
    if not _is_involved(ctx, match):
        raise NotAllowed(f"Only its players can say who played what in match {number}.")
    return match


def _require_leave(ctx: Context, match: Match, is_replacing: bool) -> None:
    notes, me = ctx.all(Note, match.number), roster.author(ctx)
    ask = f"Ask a scorekeeper for `/match edit id:{match.number}`."
    if is_replacing and any(note.action == "edited" for note in notes):
        raise Outdated(f"A scorekeeper has edited match {match.number}, so its picks stand. {ask}")
    if sum(note.action == "picked" and note.author == me for note in notes) >= MAX_CHANGES:
        raise NotAllowed(f"You have changed these picks {MAX_CHANGES} times. {ask}")
