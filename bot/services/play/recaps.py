"""How a game night went."""

from collections import defaultdict

from msgspec import Struct

from bot.ids import MatchId, PlayerId
from bot.services.core import ledger
from bot.services.core.context import Context
from bot.services.people import roster
from bot.services.views import matches
from bot.store.records import Ladder, Night


class Evening(Struct):
    """One player's night, over all its ladders."""

    name: str = ""
    games: int = 0
    change: float = 0
    scored: float = 0
    expected: float = 0


class Upset(Struct, frozen=True):
    match: MatchId
    result: matches.NamedSides
    expected: float


class Recap(Struct, frozen=True):
    ladders: list[str]
    games: int
    unsettled: int
    players: list[Evening]  # biggest gain first
    best: Evening | None  # furthest above their expected score
    upset: Upset | None


def recap(ctx: Context, number: int) -> Recap:
    night, played = ctx.need(Night, number), ctx.store.matches_of_night(number)
    counted = [match for match in played if match.entry]
    people = roster.people(ctx, {player for match in counted for player in match.players})
    evenings: defaultdict[PlayerId, Evening] = defaultdict(Evening)
    upsets = []
    for match in counted:
        roots = {ctx.root(player): people[player] for player in match.players}
        steps = ctx.snapshot.ratings(match.ladder).at(roots, ledger.position(match))
        for player, step in steps.items():
            if roots[player].hidden:
                continue
            evening = evenings[player]
            evening.name = roots[player].name
            evening.games += 1
            evening.change += step.rating - step.before
            evening.scored += step.score
            evening.expected += step.expected
        winners = [step for step in steps.values() if step.score == 1]
        names_hidden = any(player.hidden for player in roots.values())
        if winners and not names_hidden and round(winners[0].expected, 3) < 0.5:
            result = matches.named(match.sides, people)
            upsets.append(Upset(match.number, result, winners[0].expected))
    ladders = dict.fromkeys([match.ladder for match in counted] or [night.ladder])
    return Recap(
        ladders=[ctx.need(Ladder, ladder).name for ladder in ladders],
        games=len(counted),
        unsettled=sum(match.status in ("pending", "disputed") for match in played),
        players=sorted(evenings.values(), key=lambda evening: -evening.change),
        best=max(evenings.values(), key=lambda it: it.scored - it.expected, default=None),
        upset=min(upsets, key=lambda upset: upset.expected, default=None),
    )
