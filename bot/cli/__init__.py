"""The `elobot` command.

Start at `main.py`, which gathers the subcommands. `serve.py` runs the bot, with `sign_in.py` and
`starts.py`. The other subcommands are in `data.py`, `files.py`, `importing.py`, `maintenance.py`
and `site.py`, and `common.py` holds what they share. A subcommand's docstring is its `--help`.
"""
