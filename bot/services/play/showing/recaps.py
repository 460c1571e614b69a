"""How a game night went."""

from collections import Counter, defaultdict

from msgspec import Struct

from bot.errors import NotFound
from bot.ids import MatchId, PlayerId
from bot.services.core import ledger
from bot.services.core.context import Context
from bot.services.people import roster
from bot.services.play.seating import Seating
from bot.services.play.showing import night_views
from bot.services.play.showing.night_views import OpenGame
from bot.services.recording import states
from bot.services.views import named_results
from bot.store.records import NIGHT_KINDS, Ladder, Night


class Performance(Struct):
    """One player's night, over all its ladders."""

    name: str = ""
    games: int = 0
    change: float = 0
    scored: float = 0
    expected: float = 0


class NightUpset(Struct, frozen=True):
    match: MatchId
    result: named_results.NamedSides
    expected: float


class Recap(Struct, frozen=True):
    ladders: dict[str, int]  # Each has its plays, the most played first.
    games: int
    unsettled: int
    unrecorded: list[OpenGame]
    players: list[Performance]  # The biggest gain comes first.
    best: Performance | None  # They are furthest above their expected score.
    upset: NightUpset | None


def recap(ctx: Context, number: int) -> Recap:
    if (night := ctx.get(Night, number)) is None:
        raise NotFound("That night is no longer here.")
    recorded = ctx.store.matches_of_night(number)
    made_up = {match.number for match in recorded if match.is_order_made_up}
    played = [game for match in recorded for game in match.each_game()]
    counted = [match for match in played if match.status == "counted"]
    people = roster.people(ctx, {player for match in counted for player in match.players})
    performances: defaultdict[PlayerId, Performance] = defaultdict(Performance)
    upsets = []
    for match in counted:
        roots = {ctx.root(player): people[player] for player in match.players}
        steps = ctx.snapshot.ratings(match.ladder).at(roots, ledger.position(match))
        for player, step in steps.items():
            if roots[player].hidden:
                continue
            performance = performances[player]
            performance.name = roots[player].name
            performance.games += 1
            performance.change += step.rating - step.before
            performance.scored += step.score
            performance.expected += step.expected
        winners = [step for step in steps.values() if step.score == 1]
        has_hidden = any(player.hidden for player in roots.values())
        is_upset = bool(winners) and round(winners[0].expected, 3) < 0.5
        if is_upset and not has_hidden and match.number not in made_up:
            result = named_results.named(match.sides, people)
            upsets.append(NightUpset(match.number, result, winners[0].expected))
    plays = Counter(match.ladder for match in counted).most_common()
    still_open = night_views.open_games(ctx, night, Seating(ctx, night), shows_hidden_names=False)
    if night.ladder and not plays:
        plays = [(night.ladder, 0)]
    return Recap(
        ladders={ctx.need(Ladder, ladder).name: number for ladder, number in plays},
        games=len(counted),
        unsettled=sum(states.state(ctx, match) in ("pending", "disputed") for match in played),
        unrecorded=[game for game in still_open if game.fixture.kind in NIGHT_KINDS],
        players=sorted(performances.values(), key=lambda performance: -performance.change),
        best=max(
            performances.values(),
            key=lambda performance: performance.scored - performance.expected,
            default=None,
        ),
        upset=min(upsets, key=lambda upset: upset.expected, default=None),
    )
