"""Taking back the last game of a series that is tapped, which leaves it as it stood before."""

from bot.errors import NotAllowed, Outdated, ScoreChanged
from bot.services.core.context import Context
from bot.services.people import rooted, roster
from bot.services.play import fixtures, kinds
from bot.services.recording import series, states, trust
from bot.store.records import Fixture, Match, Note, Status
from bot.values import replace

MAX_TAKEN_BACK = 10  # One player may take back so many games of one series.


def last_game(ctx: Context, number: int, games_seen: int) -> None:
    ctx.require_unblocked()
    fixture = fixtures.find(ctx, number)
    so_far = fixtures.progress(ctx, fixture)
    if fixture.state == "off" or not so_far.games or so_far.games != games_seen:
        raise ScoreChanged
    match = so_far.matches[-1]
    if not ctx.is_scorekeeper:
        _require_right(ctx, fixture, match)
    if not match.games:
        trust.amend(ctx, "taken-back", replace(match, status="void", disputers=()))
        return

    shorter = series.without_last_game(match)
    was_typed_with_it = match.games[-2].report is None
    if was_typed_with_it and match.reporter and not match.was_ruled_on:
        # Nobody has reported just these games, and their reporter may now be the one who leads.
        as_host = kinds.speaks_for(ctx, fixture, rooted.players_in(ctx, match.sides))
        if not trust.counts_at_once(ctx, shorter.sides, match.reporter, as_host=as_host):
            shorter = replace(shorter, accepted_at=None)
    status: Status = "counted" if shorter.accepted_at else "pending"
    shorter = replace(shorter, status="disputed" if match.disputers else status)
    trust.amend(ctx, "taken-back", shorter)
    trust.remind(ctx, shorter)


def _require_right(ctx: Context, fixture: Fixture, match: Match) -> None:
    """Let either side take a game back while a series goes on, and then only its reporter."""
    if not trust.is_reporter(ctx, match):
        if not roster.is_among(ctx, match.players):
            raise NotAllowed("Only its players, or whoever tapped it, can take a game back.")
        if fixture.state != "open":
            raise NotAllowed(
                "Only whoever tapped the last game can take it back. If it is wrong, press Dispute."
            )
    trust.require_unruled(match)
    advice = f"Ask a scorekeeper for `/match edit id:{match.number}`."
    if fixture.state != "open" and ctx.now >= match.reported_at + states.SETTLING_TIME:
        raise Outdated(f"A series that is over can be changed for 48 hours. {advice}")
    me = roster.of_member(ctx, ctx.member).id
    own = [note for note in ctx.all(Note, match.number) if note.author == me]
    if sum(note.action == "taken-back" for note in own) >= MAX_TAKEN_BACK:
        raise NotAllowed(f"You have taken back {MAX_TAKEN_BACK} games of this series. {advice}")
