"""The `elobot` command."""

import errno
import gc
import io
import sys
from importlib.util import find_spec
from typing import Any

import click

from bot.cli import data, files, importing, maintenance, serve, site
from bot.cli.common import Failure, option_lines
from bot.errors import Refusal
from bot.formats.advice import NeedsOptions


class _Commands(click.Group):
    def main(self, *args: Any, **kwargs: Any) -> Any:
        """Run a command with its output in UTF-8.

        For redirected output on Windows, Python would use a code page too small for names.
        """
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="backslashreplace")
        return super().main(*args, **kwargs)

    def invoke(self, ctx: click.Context) -> object:
        """Turn what the host can mend into one plain line."""
        try:
            return super().invoke(ctx)
        except NeedsOptions as refusal:
            raise Failure("\n".join([str(refusal), *option_lines(refusal.choices)])) from refusal
        except Refusal as refusal:
            raise Failure(refusal) from refusal
        except OSError as error:
            if error.errno == errno.EPIPE:
                raise  # click ends quietly on a closed pipe.
            raise Failure(error) from error


@click.group(cls=_Commands)
@click.version_option(package_name="elobot")
def main() -> None:
    """Elo ladders for Discord.

    DISCORD_TOKEN and ELOBOT_DATABASE come from the environment, or from .env in this folder.
    """
    # Imports and replays make millions of small objects that form no cycles.
    gc.set_threshold(20_000)


@main.command()
@click.option("--browser", is_flag=True, help="Open the server as a page, and play it yourself.")
def demo(browser: bool) -> None:
    """Play an evening on a simulated server, with no token or network."""
    if find_spec("simcord") is None:
        raise Failure(
            "The demo needs the `demo` extra. In elobot's folder, run "
            '`uv run --no-dev --extra demo elobot demo`, or `pip install ".[demo]"` first.'
        )
    from bot.demo import show

    show.main(browser=browser)


for command in (
    serve.run,
    data.standings,
    importing.import_file,
    data.export,
    site.site,
    files.rate,
    files.evaluate,
    maintenance.backup,
    maintenance.restore,
    maintenance.doctor,
    maintenance.purge,
):
    main.add_command(command)
