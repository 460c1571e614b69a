"""`python -m bot` is the `elobot` command, and starts the bot if it is given nothing else."""

import sys

from bot.cli.main import main as elobot


def main() -> None:
    elobot(sys.argv[1:] or ["run"], prog_name="elobot")


if __name__ == "__main__":
    main()
