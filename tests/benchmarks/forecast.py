"""`python -m tests.benchmarks.forecast` times the forecast's catching up on 100,000 1v1 matches."""

import asyncio
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.demo.server import simulate
from bot.ids import LadderId
from bot.services.core.context import Actor
from bot.services.views.predicting.forecasts import Forecasts
from tests.benchmarks import histories

MATCHES, PLAYERS, SERVER = 100_000, 1_000, 1


async def measure(folder, games):
    sheet, database = folder / "results.csv", folder / "data" / "elobot.db"
    pairs = enumerate(histories.pairs(MATCHES, PLAYERS))
    rows = [f"Title {n % games} deluxe,p{winner},p{loser}\n" for n, (winner, loser) in pairs]
    sheet.write_text("".join(["game,winner,loser\n", *rows]))
    histories.elobot(database, "import", sheet, "--server", SERVER, "--yes")
    async with simulate(database) as simulation:
        forecasts, steps, is_done = Forecasts(), [], False
        while not is_done:
            started = time.process_time()
            is_done = await simulation.bot.app.read(Actor(SERVER), forecasts.catch_up, LadderId(1))
            steps.append(time.process_time() - started)
    speed = MATCHES / sum(steps)
    print(f"Games: {games}. {speed:,.0f} matches a second; longest step {max(steps):.2f} s")


if __name__ == "__main__":
    for games in (1, 499):
        with TemporaryDirectory() as folder:
            asyncio.run(measure(Path(folder), games))
