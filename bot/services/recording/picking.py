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
    """For a game, and for the empty seats of its series' earlier games."""

    number: MatchId
    typed: dict[PlayerId, str]

    def carry_out(self, ctx: Context) -> MatchId:
        match = _open_to_member(ctx, self.number)
        typed = {player: pick for player, pick in self.typed.items() if player in match.players}
        picked = picks.settled(ctx, match.ladder, typed, match.picks)
        if not ctx.is_scorekeeper and picked != match.picks:
            _require_leave(ctx, match, is_replacing=not set(match.picks) <= set(picked))
        for game in series.games(ctx, match):
            added = {player: pick for player, pick in picked if player in game.players}
            now = picked if game == match else tuple(sorted((added | dict(game.picks)).items()))
            if now != game.picks and game.number <= match.number and game.ladder == match.ladder:
                trust.amend(ctx, "picked", replace(game, picks=now))
        return self.number


def _open_to_member(ctx: Context, number: MatchId) -> Match:
    ctx.require_unblocked()
    match = states.find_match(ctx, number)
    if states.state(ctx, match) in ("void", "expired"):
        raise states.already(ctx, match)
    involved = [*match.players, *filter(None, [match.reporter])]
    if not (ctx.is_scorekeeper or roster.is_among(ctx, list(map(ctx.root, involved)))):
        raise NotAllowed(f"Only its players can say who played what in match {number}.")
    return match


def _require_leave(ctx: Context, match: Match, is_replacing: bool) -> None:
    notes, me = ctx.all(Note, match.number), roster.author(ctx)
    ask = f"Ask a scorekeeper for `/match edit id:{match.number}`."
    if is_replacing and any(note.action == "edited" for note in notes):
        raise Outdated(f"A scorekeeper has edited match {match.number}, so its picks stand. {ask}")
    if sum(note.action == "picked" and note.author == me for note in notes) >= MAX_CHANGES:
        raise NotAllowed(f"You have changed these picks {MAX_CHANGES} times. {ask}")
