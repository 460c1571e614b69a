"""Who is likely to win a tournament that is under way."""

from bot.pairing import chances
from bot.pairing.chances import Series, Situation, TitleChances
from bot.pairing.meetings import Seed
from bot.rating import systems
from bot.services.core import ledger
from bot.services.core.context import Context
from bot.services.play.tournaments import directory, views
from bot.services.play.tournaments.views import TournamentView
from bot.services.views.standings import Leaderboard
from bot.store.records import Ladder

_ASSUMED_DECISIVE = 4  # games, so that one early draw doesn't make every game a draw


def view_with_chances(
    ctx: Context, which: directory.Which
) -> tuple[TournamentView, TitleChances | None]:
    tournament = directory.find(ctx, which)
    if tournament.state != "running":
        return views.view(ctx, which), None
    if len(tournament.entrants) > directory.QUICK_UP_TO:
        ctx.take_time()
    view = views.view(ctx, which)
    position, expected, format = _position(view), _expected(ctx, view), view.tournament.format
    if view.bracket:
        return view, chances.of_bracket(position, expected, is_double=format != "knockout")
    return view, chances.of_table(position, expected, is_swiss=format == "swiss")


def _expected(ctx: Context, view: TournamentView) -> chances.Expected:
    """By today's ratings."""
    ladder = ctx.need(Ladder, view.tournament.ladder)
    home = ladder.merged_into or ladder.id
    lineups = [list(map(ctx.root, entrant.players)) for entrant in view.tournament.entrants]
    table = Leaderboard(ctx, home).standings([player for lineup in lineups for player in lineup])
    teams = [[table[player] for player in lineup] for lineup in lineups]
    system = systems.of(ledger.rules_of(ctx, home))

    def expected(first: Seed, second: Seed) -> float:
        return system.expected(teams[first - 1], teams[second - 1], ctx.now)

    return expected


def _position(view: TournamentView) -> Situation:
    """An unconfirmed game is taken as reported. A pairing with a disputed one starts afresh."""
    tournament, begun = view.tournament, {}
    for game in view.left:
        matches, (first, second) = game.progress.matches, game.progress.wins
        if all(match.status != "disputed" for match in matches):
            played = first + second if view.bracket else game.progress.games
            begun[game.pairing.slot] = Series(first - second, max(0, tournament.best_of - played))
    games = sum(game.progress.games for game in view.games)
    draws = games - sum(sum(game.progress.wins) for game in view.games)
    return Situation(
        entrants=len(tournament.entrants),
        meetings={game.pairing.slot: game.meeting for game in view.games},
        best_of=tournament.best_of,
        begun=begun,
        withdrawn=frozenset(n for n, it in enumerate(tournament.entrants, 1) if it.is_withdrawn),
        draw_rate=0 if view.bracket else draws / (games + _ASSUMED_DECISIVE),
        rounds_to_pair=view.rounds_to_pair,
        skips=view.skips,
    )
