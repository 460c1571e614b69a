"""Cards follow what another process changes."""

import json
from pathlib import Path

from tests.support.process import until
from tests.support.sql import query


async def test_an_import_from_the_terminal_redraws_the_running_bots_card(
    discord, bot, database, elobot
):
    asked = await discord.ask("report ranking", order="Hal > Ivy")
    await (await discord.press(asked.button("Add 2 guests")))
    await until(lambda: query(database, "SELECT * FROM cards"))
    Path("old.csv").write_text("date,winner,loser\n2020-01-31,Hal,Ivy\n")
    elobot("import", "old.csv", "--server", 1, "--yes")
    await until(lambda: discord.posted)
    assert "Hal 1516 → **1531**" in json.dumps(discord.posted, ensure_ascii=False)
