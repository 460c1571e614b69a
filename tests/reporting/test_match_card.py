"""What a match card says about ranks and ties."""

import re
from random import Random

import pytest

from tests.support.club import DAY


async def board(club):
    rows = re.findall(r"^ ?(\d+) (\w+) \d+", (await club.run(club.ben, "leaderboard")).text, re.M)
    return {name: int(rank) for rank, name in rows}


@pytest.mark.parametrize("seed", range(3))
async def test_rank_moves_are_those_between_the_boards_before_and_after(club, seed):
    rng = Random(seed)
    await club.seed(Ben=1490)
    for _ in range(14):
        names = rng.sample(["Ben", "Pat", "Sam", "Kim", "Lou", "Max", "Ned"], rng.choice([2, 3]))
        await club.wait(rng.choice([DAY, DAY, 60 * DAY]))
        before = await board(club)
        card = await club.rank(" > ".join(names))
        after = await board(club)
        for name in names:
            climb = before.get(name, after[name]) - after[name]
            word = "still " if before.get(name) == after[name] else ""
            move = f", {'up' if climb > 0 else 'down'} {abs(climb)}" if climb else ""
            assert re.search(rf"{name} \d+ → .* · {word}{after[name]}..{move}$", card.text, re.M)


@pytest.mark.parametrize(
    ("order", "headline"),
    [
        ("Al > Bo > Di", "Al won, ahead of Bo and Di"),
        ("Al > Bo = Di", "Al won; Bo and Di tied for 2nd"),
        ("Al = Bo > Di = Ed", "Al and Bo shared first; Di and Ed tied for 3rd"),
        ("Al > Bo > Di = Ed", "Al won; Bo came 2nd; Di and Ed tied for 3rd"),
        ("Al > Bo = Di > Ed = Fay > Gus", "Ed and Fay tied for 4th; and 1 more"),
    ],
)
async def test_a_tie_is_never_worded_as_an_order(club, order, headline):
    assert headline in await club.rank(order)
    in_short = "Al and Bo tied for first" if "shared first" in headline else "Al won"
    assert in_short in await club.run(club.ben, "history", player="Al")
