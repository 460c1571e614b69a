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

# So many decisive games are assumed, so that one early draw doesn't make all games draws.
_ASSUMED_DECISIVE = 4


def view_with_chances(
    ctx: Context, which: directory.Which
) -> tuple[TournamentView, TitleChances | None]:
    tournament = directory.find(ctx, which)
    if tournament.state != "running":
        return views.view(ctx, which), None
    if len(tournament.entrants) > directory.QUICK_UP_TO:
        ctx.move_to_long_lane()
    view = views.view(ctx, which)
    position = _position(view)
    expected = _expected(ctx, view)
    format = view.tournament.format
    if view.bracket:
        return view, chances.of_bracket(position, expected, is_double=format != "knockout")
    return view, chances.of_table(position, expected, is_swiss=format == "swiss")


def _expected(ctx: Context, view: TournamentView) -> chances.Expected:
    """Return a function that gives one entrant's expected score, by today's ratings."""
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
    """Return where the simulations start from.

    An unconfirmed game is taken as reported. A pairing with a disputed one starts afresh.
    """
    tournament = view.tournament
    begun = {}
    for game in view.left:
        matches = game.progress.matches
        first, second = game.progress.wins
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
        withdrawn=frozenset(
            seed for seed, entrant in enumerate(tournament.entrants, 1) if entrant.is_withdrawn
        ),
        draw_rate=0 if view.bracket else draws / (games + _ASSUMED_DECISIVE),
        rounds_to_pair=view.rounds_to_pair,
        skips=view.skips,
    )
