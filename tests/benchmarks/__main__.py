"""`python -m tests.benchmarks [MEASURE...]` prints the table in docs/performance.md."""

import asyncio
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.crowd import crowd
from tests.benchmarks.many_games import many_games, two_games
from tests.benchmarks.measures import MEASURES
from tests.benchmarks.memory import full_server, memory, million_voided, seasons_voided
from tests.benchmarks.nights import fair_nights
from tests.benchmarks.swiss import swiss
from tests.benchmarks.visitors import visitors
from tests.benchmarks.website import website


async def main(names):
    by_name = {
        measure.__name__: measure
        for measure in [
            *MEASURES,
            two_games,
            many_games,
            crowd,
            memory,
            seasons_voided,
            million_voided,
            full_server,
            swiss,
            fair_nights,
            website,
            visitors,
        ]
    }
    if unknown := set(names) - set(by_name):
        sys.exit(f"No measure {', '.join(unknown)}. There are: {', '.join(by_name)}.")
    print("| Measure | Result | Target |\n|---|---|---|")
    for name in names or by_name:
        with TemporaryDirectory() as folder:
            async for what, figure, target, met in by_name[name](Path(folder)):
                print(
                    f"| {what} | {figure} | {target}{'' if met else ', **missed**'} |", flush=True
                )


asyncio.run(main(sys.argv[1:]))
