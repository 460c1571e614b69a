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

SEATS_AT_ONCE = 5  # A form has so many fields.
MAX_CHANGES = 10  # One player may change one match's picks so often.


class PickedSeat(Struct, frozen=True):
    player: PlayerId
    name: str
    pick: str | None


def is_offered(ctx: Context, match: Match) -> bool:
    return states.state(ctx, match) not in ("void", "expired") and ctx.snapshot.has_picks(
        match.ladder
    )


def seats(ctx: Context, number: MatchId) -> list[PickedSeat]:
    """Return the seats to ask about. In a larger match, the member's and empty ones come first."""
    match = _open_to_member(ctx, number)
    latest_game = match.each_game()[-1]
    picked, people = picks.shown(ctx, latest_game), roster.people(ctx, match.players)
    players = [player for player in match.players if player != ANONYMOUS]
    if len(players) > SEATS_AT_ONCE:
        players.sort(
            key=lambda player: (people[player].discord_id != ctx.member.id, player in picked)
        )
    return [
        PickedSeat(player, people[player].name, picked.get(player))
        for player in players[:SEATS_AT_ONCE]
    ]


class SayPicks(Request[MatchId], frozen=True, tag="say-picks"):
    """Sets a match's picks. In a series, they go to the last game and to those like it.

    Those are the games in which a player has the last game's pick, or none.
    """

    number: MatchId
    typed: dict[PlayerId, str]

    def carry_out(self, ctx: Context) -> MatchId:
        match = _open_to_member(ctx, self.number)
        typed = {player: pick for player, pick in self.typed.items() if player in match.players}
        latest = dict(match.played[-1].picks)
        _set_picks(ctx, match, typed, lambda player, had: had in (None, latest.get(player)))
        return match.number


def fill(ctx: Context, number: MatchId, typed: dict[PlayerId, str]) -> bool:
    """Fill a match's empty picks from a second report of it. Return whether that added any."""
    match = states.find_match(ctx, number)
    by_root = {ctx.root(player): pick for player, pick in typed.items()}
    own = {
        player: by_root[ctx.root(player)] for player in match.players if ctx.root(player) in by_root
    }
    return _is_involved(ctx, match) and _set_picks(ctx, match, own, lambda player, had: had is None)


def _set_picks(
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
        _require_right_to_change(ctx, match, is_replacing)
    trust.amend(ctx, "picked", picked)
    return True


def _is_involved(ctx: Context, match: Match) -> bool:
    involved = [*match.players, *filter(None, [match.reporter])]
    return roster.is_scorekeeper_or_among(ctx, involved)


def _open_to_member(ctx: Context, number: MatchId) -> Match:
    ctx.require_unblocked()
    match = states.find_match(ctx, number)
    if states.state(ctx, match) in ("void", "expired"):
        raise states.wrong_state_error(ctx, match)
    if not _is_involved(ctx, match):
        raise NotAllowed(f"Only its players can say who played what in match {number}.")
    return match


def _require_right_to_change(ctx: Context, match: Match, is_replacing: bool) -> None:
    notes, me = ctx.all(Note, match.number), roster.author(ctx)
    advice = f"Ask a scorekeeper for `/match edit id:{match.number}`."
    if is_replacing and any(note.action == "edited" for note in notes):
        raise Outdated(
            f"A scorekeeper has edited match {match.number}, so its picks stand. {advice}"
        )
    if sum(note.action == "picked" and note.author == me for note in notes) >= MAX_CHANGES:
        raise NotAllowed(f"You have changed these picks {MAX_CHANGES} times. {advice}")
