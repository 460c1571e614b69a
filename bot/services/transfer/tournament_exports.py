"""One tournament as a file."""

from datetime import date

from bot.errors import Refusal
from bot.formats.trf_writer import Competitor, PairingSystem, TrfReport, write_trf
from bot.services.core import dates
from bot.services.core.context import Context
from bot.services.play.tournaments import views
from bot.services.play.tournaments.views import TournamentView
from bot.services.transfer import exports
from bot.text import quoted, whole

_ROUND_ROBINS: dict[int, PairingSystem] = {1: "FIDE_ROUNDROBIN", 2: "FIDE_DOUBLEROUNDROBIN"}


def as_csv(ctx: Context, name: str) -> bytes:
    """Export a tournament's counted matches, as the server's are exported."""
    view = _started(ctx, name)
    return exports.csv_of(ctx, [match for game in view.games for match in game.progress.matches])


def as_trf(ctx: Context, name: str) -> bytes:
    view = _started(ctx, name)
    tournament = view.tournament
    if tournament.is_bracket:
        raise Refusal(
            f"{quoted(tournament.name)} is a bracket, and a .trf holds only a Swiss or a round "
            "robin. Export it as .csv."
        )
    is_swiss = tournament.format == "swiss"
    competitors = [
        Competitor(
            view.name(rank.seed),
            whole(tournament.entrant(rank.seed).rating),
            rank.points,
            rank.place,
        )
        for rank in sorted(view.ranks, key=lambda rank: rank.seed)
    ]
    report = TrfReport(
        name=tournament.name,
        system="FIDE_DUTCH_2026" if is_swiss else _ROUND_ROBINS[tournament.rounds],
        rounds=tournament.rounds if is_swiss else len(view.stages),
        start=dates.local_day(tournament.started_at or tournament.created_at, ctx.zone),
        days=_days(ctx, view),
        competitors=competitors,
        meetings=[game.meeting for game in view.games],
    )
    return write_trf(report).encode()


def _started(ctx: Context, name: str) -> TournamentView:
    ctx.require_manager("You need the Manage Server permission to export a tournament.")
    view = views.view(ctx, name)
    if view.tournament.started_at is None:
        raise Refusal(f"{quoted(view.tournament.name)} hasn't started, so it has no games.")
    return view


def _days(ctx: Context, view: TournamentView) -> dict[int, date]:
    """Return each round's day, which is that of its first game."""
    days: dict[int, date] = {}
    for game in view.games:
        for match in game.progress.matches:
            if day := dates.local_day(match.played[0].at, ctx.zone):
                days[game.pairing.stage] = min(day, days.get(game.pairing.stage, day))
    return days
