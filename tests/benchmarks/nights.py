"""Simulated 1v1 nights of 40 games, for each size from 5 to 16 on one to four tables."""

from statistics import fmean

from bot.demo.server import simulate
from tests.support import nights
from tests.support.club import Club

SHAPES = [(size, tables) for size in range(5, 17) for tables in range(1, min(size // 2, 4) + 1)]


async def fair_nights(folder):
    played = []
    for seed, (size, tables) in enumerate(SHAPES):
        database = folder / f"{seed}.db"
        async with simulate(database) as simulation:
            played.append(
                await nights.play(await Club.open(simulation, database), size, tables, 40, seed)
            )
    label = f"In {len(played)} nights"
    repeats, behind = sum(it.repeats for it in played), max(it.most_behind for it in played)
    gap = fmean(gap for it in played for gap in it.gaps)
    at_random = fmean(gap for it in played for gap in it.random_gaps)
    yield (
        f"{label}, the same opponent twice running while others were free",
        repeats,
        "0",
        not repeats,
    )
    yield f"{label}, the most games that anyone fell behind", behind, "at most 2", behind <= 2
    yield (
        f"{label}, the mean rating gap",
        f"{gap:.0f}",
        f"under {at_random:.0f}, as at random",
        gap < at_random,
    )
