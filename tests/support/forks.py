"""Bot processes that are forked from one that has already imported the libraries."""

import asyncio
import multiprocessing
import os
import socket
import sys

from tests.support import launch

FORKS = multiprocessing.get_context("forkserver")
FORKS.set_forkserver_preload(["bot.cli.main", "bot.client"])


class Forked:
    """It has the parts of asyncio's `Process` that the tests use."""

    def __init__(self, child, output, connection):
        self._child, self.pid, self.stdout = child, child.pid, output
        self._connection = connection

    @property
    def returncode(self):
        return self._child.exitcode

    async def wait(self):
        await asyncio.to_thread(self._child.join)
        self._connection.close()
        return self.returncode


async def start(port, module, folder, variables):
    ours, theirs = socket.socketpair()
    with theirs:
        child = FORKS.Process(target=_run, args=(port, module, folder, variables, theirs))
        child.start()
    return Forked(child, *await asyncio.open_connection(sock=ours))


def _run(port, module, folder, variables, output):
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(variables)
    for stream in (1, 2):
        os.dup2(output.fileno(), stream)
    sys.stdout, sys.stderr = (os.fdopen(stream, "w", buffering=1) for stream in (1, 2))
    launch.main(port, module, "run")
