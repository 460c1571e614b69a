"""A 1v1 night whose games last from 4 to 20 minutes, and how fairly it was dealt."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import combinations
from random import Random
from statistics import fmean

from tests.support.games import night, open_games


@dataclass
class Fairness:
    repeats: int = 0  # the same opponent twice running, while others were free
    most_behind: int = 0  # in games dealt
    gaps: list = field(default_factory=list)
    random_gaps: list = field(default_factory=list)  # of any two, whenever a game was dealt


async def play(club, size, tables, games, seed):
    rng, found = Random(seed), Fairness()
    ratings = {f"P{n}": round(rng.gauss(1500, 200)) for n in range(size)}
    members = [club.member(name) for name in ratings]
    await club.seed(**ratings)
    await night(club, *members, starter=club.ada, tables=tables)
    now, ends, dealt, last = 0, {}, Counter(dict.fromkeys(ratings, 0)), {}
    for _ in range(games):
        at_play = open_games(club)
        is_anyone_free = size > 2 * len(at_play)
        ratings = await club.ratings() | {it: ratings[it] for it in ratings if it not in last}
        for game in at_play:
            if game.id not in ends:
                one, other = game.players
                ends[game.id] = now + rng.randint(4, 20) * 60
                dealt.update(game.players)
                is_repeat = last.get(one) == other or last.get(other) == one
                found.repeats += is_repeat and is_anyone_free
                last |= {one: other, other: one}
                found.gaps.append(abs(ratings[one] - ratings[other]))
                pairs = combinations(ratings.values(), 2)
                found.random_gaps.append(fmean(abs(a - b) for a, b in pairs))
        found.most_behind = max(found.most_behind, max(dealt.values()) - min(dealt.values()))
        game = min(at_play, key=lambda game: ends[game.id])
        await club.wait(ends[game.id] - now)
        now = ends[game.id]
        seen = await game.win(rng.randrange(2))
        if "Rematch" in seen.buttons:
            await club.press(game.member, seen, "Rematch")
    return found
