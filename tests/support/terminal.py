"""Running `elobot` commands in this process."""

import json
from concurrent.futures import ThreadPoolExecutor

from click.testing import CliRunner

from bot.cli.main import main


class Terminal:
    def __call__(self, *args, typed=None, exits=0):
        def invoke():
            return CliRunner().invoke(main, list(map(str, args)), typed, catch_exceptions=False)

        # The commands start an event loop, and the test's thread may have one running.
        with ThreadPoolExecutor(1) as pool:
            result = pool.submit(invoke).result()
        assert result.exit_code == exits, result.output
        return result

    def json(self, *args):
        return json.loads(self(*args, "--format", "json").stdout)
