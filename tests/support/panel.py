"""`python -m tests.support.panel PYTHON FOLDER` starts an installed copy as a hosting panel does.

It runs `app.py` with that folder as its home, and fails unless `/report win` gets its answer.
"""

import asyncio
import os
import signal
import sys
from pathlib import Path

from tests.support.gateway import Gateway
from tests.support.payloads import User
from tests.support.process import Process

TO_LOOPBACK = """import discord, yarl
discord.http.Route.BASE = "http://127.0.0.1:{0}/api"
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL("ws://127.0.0.1:{0}/gateway")
"""


async def main(python, home):
    async with Gateway([1]) as discord:
        (hook := home / "hook").mkdir()
        (hook / "sitecustomize.py").write_text(TO_LOOPBACK.format(discord.port))
        (home / ".env").write_text(f"DISCORD_TOKEN={discord.token}\n")
        started = await asyncio.create_subprocess_exec(
            python,
            home / "app.py",
            env={"HOME": str(home), "PYTHONPATH": str(hook), "PATH": os.defpath},
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        bot = Process(started)
        try:
            await bot.logs("Ready as")
            answer = await discord.ask("report win", opponent=User(2))
            assert "Match 1" in answer.text, answer.text
        finally:
            code = await bot.stop(signal.SIGINT)
        assert code == 0 and list(home.rglob("elobot.db")), bot.log
        print("app.py answered /report win.")


asyncio.run(main(sys.argv[1], Path(sys.argv[2])))
