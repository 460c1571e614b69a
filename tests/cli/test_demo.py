import asyncio
import os
import re
import shutil
import signal
import sys

import aiohttp
import pytest
from playwright.async_api import async_playwright, expect

from bot.cli import main
from bot.demo import page
from tests.support.live import fetch, link_in
from tests.support.process import Process

CHROMIUM = shutil.which("chromium")


def test_the_demo_plays_an_evening_and_ends_on_the_leaderboard(elobot, database):
    shown = elobot("demo").stdout
    for moment in (
        "Ada beat Ben",
        "Edit match 1?",
        "Import 22 matches?",
        "Expected score · Main",
        "Game night recap",
        "To play: Final",
        "🥇",
        "Add Root as a game",
        "All games leaderboard",
        "Root: Dot 1516",
    ):
        assert moment in shown
    assert "Main leaderboard" in shown.rpartition("/leaderboard")[2]
    assert not database.exists()


def test_without_the_extra_it_says_how_to_install_it(elobot, monkeypatch):
    monkeypatch.setattr(main, "find_spec", lambda _: None)
    assert 'pip install ".[demo]"' in elobot("demo", exits=1).stderr


async def test_the_browser_demo_serves_a_page_and_its_board_on_loopback():
    command = [
        sys.executable,
        "-u",
        "-c",
        # A shell's background job inherits an ignored Ctrl-C.
        "import signal; signal.signal(signal.SIGINT, signal.default_int_handler); "
        "from bot.cli.main import main; main()",
        "demo",
        "--browser",
    ]
    started = await asyncio.create_subprocess_exec(
        *command, stdout=asyncio.subprocess.PIPE, env=os.environ | {"BROWSER": "true"}
    )
    demo = Process(started)
    try:
        await demo.logs("Ctrl-C")
        url = re.search(r"http://127\.0\.0\.1:\S+", demo.log)[0]
        async with aiohttp.ClientSession() as session, session.get(url) as page:
            assert page.status == 200
        assert "<h1>Demo club</h1>" in (await fetch(link_in(demo.log))).text
    finally:
        assert await demo.stop(signal.SIGINT) == 0


async def test_the_page_ends_on_how_to_send_and_keeps_descriptions_short(club):
    await page.prepare(club)
    assert "send with the **arrow**" in club.channel.last_message.content
    [report] = [it for it in club.env.backend.commands[None].values() if it["name"] == "report"]
    for command in report["options"]:
        for node in (command, *command["options"]):
            assert 1 < len(node["description"]) <= 40 - len(node["name"])


@pytest.mark.skipif(CHROMIUM is None, reason="There is no chromium on the PATH.")
async def test_the_clock_moves_with_the_visitor_and_loses_none_of_their_taps(club):
    await club.run(club.ben, "night start")
    async with (
        club.env.preview(club.channel, viewers=[club.ben], layout="channel") as shown,
        async_playwright() as playwright,
    ):
        page.keep_time(club, shown)
        browser = await playwright.chromium.launch(executable_path=CHROMIUM)
        tab, start = await browser.new_page(), club.simulation.bot.app.now
        await tab.goto(shown.url)
        for label, count in [("Join", "1 player"), ("Leave", "0 players")] * 2:
            await tab.get_by_role("button", name=label, exact=True).click()
            await expect(tab.get_by_text(f"{count} ·").first).to_be_visible(timeout=30_000)
        await browser.close()
    assert club.simulation.bot.app.now - start >= 40


async def test_the_hint_about_guests_is_whole(club):
    await page.prepare(club)
    [report] = [it for it in club.env.backend.commands[None].values() if it["name"] == "report"]
    [win] = [command for command in report["options"] if command["name"] == "win"]
    assert win["options"][0]["description"] == "A guest? Use /report ranking"
