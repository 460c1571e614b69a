"""Saying who played what, after a result is in. It changes no rating and no state."""

from collections.abc import Callable

from msgspec import Struct

from bot.errors import NotAllowed, Outdated
from bot.ids import MatchId, PlayerId
from bot.rating.model import ANONYMOUS
from bot.services.core.context import Context
from bot.services.core.questions import Request
from bot.services.ladders import picks
from bot.services.people import roster
from bot.services.recording import states, trust
from bot.store.records import Match, Note, Picks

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
    latest_game = match.each_game()[-1]
    picked, people = picks.shown(ctx, latest_game), roster.people(ctx, match.players)
    players = [player for player in match.players if player != ANONYMOUS]
    if len(players) > SEATS_AT_ONCE:
        players.sort(key=lambda it: (people[it].discord_id != ctx.member.id, it in picked))
    return [PickedSeat(it, people[it].name, picked.get(it)) for it in players[:SEATS_AT_ONCE]]


class SayPicks(Request[MatchId], frozen=True, tag="say-picks"):
    """In a series, a pick is for the last game, and for others with that game's pick or none."""

    number: MatchId
    typed: dict[PlayerId, str]

    def carry_out(self, ctx: Context) -> MatchId:
        match = _open_to_member(ctx, self.number)
        typed = {player: pick for player, pick in self.typed.items() if player in match.players}
        latest = dict(match.played[-1].picks)
        _say(ctx, match, typed, lambda player, had: had in (None, latest.get(player)))
        return match.number


def fill(ctx: Context, number: MatchId, typed: dict[PlayerId, str]) -> bool:
    """From a second report of a game, for its empty seats. Returns whether that added any."""
    match, told = states.find_match(ctx, number), {ctx.root(p): it for p, it in typed.items()}
    own = {player: told[ctx.root(player)] for player in match.players if ctx.root(player) in told}
    return _is_involved(ctx, match) and _say(ctx, match, own, lambda player, had: had is None)


def _say(
    ctx: Context,
    match: Match,
    typed: dict[PlayerId, str],
    may_replace: Callable[[PlayerId, str | None], bool],
) -> bool:
    """Give the typed picks to each game in which they may replace what a player had."""

    def with_typed(had: Picks) -> Picks:
        old = dict(had)
        new = {
            player: pick for player, pick in typed.items() if may_replace(player, old.get(player))
        }
        return picks.settled(ctx, match.ladder, new, had)

    picked = match.with_result(match.result.with_picks(with_typed))
    if picked == match:
        return False
    if not ctx.is_scorekeeper:
        pairs = zip(match.played, picked.played, strict=True)
        is_replacing = any(not set(old.picks) <= set(new.picks) for old, new in pairs)
        _require_leave(ctx, match, is_replacing)
    trust.amend(ctx, "picked", picked)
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
