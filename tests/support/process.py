"""A real bot process, talking to a loopback gateway."""

import asyncio
import os
import re
import signal
import sys
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from tests.support import forks
from tests.support.gateway import PATIENCE

ROOT = Path(__file__).parents[2]


class Process:
    def __init__(self, process):
        self.pid, self.log, self._process = process.pid, "", process
        self._reading = asyncio.create_task(self._read())

    async def _read(self):
        while chunk := await self._process.stdout.read(2**16):
            self.log += chunk.decode(errors="replace")

    async def logs(self, words):
        await until(lambda: words in self.log or self._reading.done())
        assert words in self.log, self.log

    async def exit_code(self):
        await asyncio.wait_for(asyncio.shield(self._reading), PATIENCE)
        return await self._process.wait()

    async def stop(self, how=signal.SIGTERM):
        if self._process.returncode is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, how)
        return await self.exit_code()

    @property
    def memory(self):
        """Resident megabytes, on Linux."""
        return (
            int(re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{self.pid}/status").read_text())[1])
            / 1024
        )


async def until(condition):
    async with asyncio.timeout(PATIENCE):
        while not condition():
            await asyncio.sleep(0.01)


def launcher(port, module="bot.cli.main"):
    return [sys.executable, "-m", "tests.support.launch", str(port), module, "run"]


def environment(database, token):
    own = {name: value for name, value in os.environ.items() if not name.startswith("ELOBOT_")}
    # The gateway has no TLS, and loading the system's certificates takes a tenth of each start.
    own["SSL_CERT_FILE"] = os.devnull
    return own | {"PYTHONPATH": str(ROOT), "ELOBOT_DATABASE": str(database), "DISCORD_TOKEN": token}


@asynccontextmanager
async def launch(
    gateway, database, module="bot.cli.main", *, connects=True, is_forked=False, **variables
):
    """A forked bot starts sooner, and suits a test that isn't about starting or memory."""
    database.parent.mkdir(parents=True, exist_ok=True)
    if connects:  # however often a test has restarted it
        database.with_name(f"{database.name}.starts").unlink(missing_ok=True)
    variables = environment(database, gateway.token) | variables
    if is_forked:
        started = await forks.start(gateway.port, module, database.parent, variables)
    else:
        started = await asyncio.create_subprocess_exec(
            *launcher(gateway.port, module),
            cwd=database.parent,
            env=variables,
            stdin=asyncio.subprocess.DEVNULL,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
    process = Process(started)
    try:
        if connects:
            sessions = gateway.handshakes["identify"]
            await until(lambda: gateway.handshakes["identify"] > sessions or started.returncode)
            assert started.returncode is None, process.log
            await gateway.connected.wait()
        yield process
    finally:
        await process.stop(signal.SIGKILL)
