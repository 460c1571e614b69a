"""What the forecast makes of a lineup, which a button carries as a few integers."""

from collections.abc import Sequence
from zlib import crc32

from msgspec import Struct

from bot.errors import Outdated
from bot.ids import LadderId, PlayerId
from bot.rating.forecast.record import Proof
from bot.rating.model import DAY, MAX_PLAYERS, UNDATED
from bot.services.core.context import Context
from bot.services.ladders import ladders, picks
from bot.services.views.predicting import odds
from bot.services.views.predicting.forecasts import Forecasts
from bot.services.views.predicting.odds import Odds, Prospect
from bot.store.records import Player
from bot.text import pick_key

LONG_AWAY = 90 * DAY
_END_OF_SIDE = 0
_CHANGED = "Those players or picks have changed. Run the command again."


class Outlook(Struct, frozen=True):
    ladder: str
    sides: list[Prospect]
    proof: Proof | None
    wins: list[float]  # Each side has its chance of first place, if the forecast has its proof.
    draw: float
    never_met: bool
    long_away: list[str]
    picks: list[tuple[str, str]]  # Each pair is a name, and what they would play as.


def as_numbers(found: Odds) -> list[int]:
    """Encode a lineup: each player, then a negative digest of any pick, and 0 between sides."""
    numbers: list[int] = []
    for team in found.teams:
        for player in team:
            numbers += [player, _digest(found.picks[player])] if player in found.picks else [player]
        numbers.append(_END_OF_SIDE)
    return numbers[:-1]


def outlook(
    ctx: Context, forecasts: Forecasts, which: LadderId, numbers: Sequence[int]
) -> Outlook | None:
    """Return the forecast for a lineup, or None while there is more of the log to learn."""
    ladder = ladders.resolve(ctx, which)
    teams, picked = _lineup(ctx, ladder.id, numbers)
    sides, keys = odds.prospects(ctx, ladder, teams), picks.keys(ctx, ladder.id, picked)
    wins, draw = [], 0.0
    with forecasts.of(ctx, ladder) as learner:
        if learner is None:
            return None
        proof, forecaster = learner.records.proof(ladder.id), learner.forecaster
        have_met = forecaster.have_met([player for team in teams for player in team], ladder.id)
        if proof and len(teams) == 2:
            chances = forecaster.chances(teams[0], teams[1], ctx.now, ladder.id, keys)
            wins, draw = [chances.win, chances.loss], chances.draw
        elif proof:
            wins = forecaster.first_place(teams, ctx.now, ladder.id, keys)
    seats = [stake for side in sides for stake in side.stakes]
    return Outlook(
        ladder=ladder.name,
        sides=sides,
        proof=proof,
        wins=wins[: len(sides)],
        draw=draw,
        never_met=not have_met,
        long_away=[
            seat.name for seat in seats if UNDATED < seat.standing.last_played < ctx.now - LONG_AWAY
        ],
        picks=[
            (seat.name, picked[seat.standing.player])
            for seat in seats
            if seat.standing.player in picked
        ],
    )


def _digest(pick: str) -> int:
    return -1 - crc32(pick_key(pick).encode()) % 10**7


def _lineup(
    ctx: Context, ladder: LadderId, numbers: Sequence[int]
) -> tuple[list[tuple[PlayerId, ...]], dict[PlayerId, str]]:
    has_picks = min(numbers, default=0) < 0
    known = (
        {_digest(pick): pick for pick in picks.Catalogue(ctx, ladder).known()} if has_picks else {}
    )
    teams: list[tuple[PlayerId, ...]] = [()]
    picked = {}
    for number in numbers[: 3 * MAX_PLAYERS]:
        if number == _END_OF_SIDE:
            teams.append(())
        elif number in known and teams[-1]:
            picked[teams[-1][-1]] = known[number]
        elif number > 0 and ctx.get(Player, PlayerId(number)):
            teams[-1] += (ctx.root(PlayerId(number)),)
        else:
            raise Outdated(_CHANGED)
    players = [player for team in teams for player in team]
    if len(teams) < 2 or not all(teams) or len(set(players)) < len(players):
        raise Outdated(_CHANGED)
    return teams, picked
