"""The live pages in a real browser."""

import shutil
from itertools import combinations, cycle

import pytest
from playwright.async_api import async_playwright, expect

from tests.support.cups import start
from tests.support.live import hosted, switch_on
from tests.support.process import until
from tests.support.website import publish

CHROMIUM = shutil.which("chromium")
PHONE, DESKTOP = {"width": 360, "height": 740}, {"width": 1280, "height": 800}
TELEVISION = {"width": 1920, "height": 1080}
CHAMPION = "<script>alert(1)</script>"
OTHERS = ["W" * 32, '"><img src=x>', "O'Neil &amp; {{ 7 }}", "مريم بنت عبدالله", "🎲 李小龍"]
GAME = "</title><b>" + "M" * 20
PATIENCE = 60_000  # milliseconds


async def play(club):
    await club.run(club.ada, "ladder create", name=GAME)
    await club.run(club.ada, "ladder create", name="Chess")
    players = [club.member(name) for name in (CHAMPION, *OTHERS)]
    await club.beat(players[0], players[1], ladder="Chess")
    await club.rank(" > ".join(it.mention for it in players), ladder=GAME)
    await club.beat(players[0], players[2], ladder=GAME, score="21-19")


async def assert_fits(page, *dimensions):
    """It tries again if the wall reloads meanwhile."""
    await page.wait_for_load_state()
    for name in dimensions:
        await expect(page.locator("html")).to_have_js_property(
            f"scroll{name.title()}", page.viewport_size[name], timeout=PATIENCE
        )


async def walk(page, link):
    async def arrive(selector, text):
        await expect(page.locator(selector)).to_contain_text(text, timeout=PATIENCE)
        await assert_fits(page, "width")

    await page.goto(link)
    await arrive("h1", "Club")
    await page.locator(".tiles a", has_text=GAME).click()
    await arrive("h1", GAME)
    names = page.locator("table.standings tbody a")
    assert set(await names.all_text_contents()) == {CHAMPION, *OTHERS}
    await names.first.click()
    await arrive("h1", CHAMPION)
    await page.locator("table.history a[href$='#m2']").first.click()
    await arrive("article.match:target", OTHERS[0])
    assert await page.locator("article.match:visible").count() == 1  # the stylesheet was allowed


async def watch_the_wall(page, link, club):
    await page.set_viewport_size(TELEVISION)
    await page.goto(link + "wall.html")
    latest = page.locator(".results strong").first
    await expect(latest).to_contain_text(CHAMPION, timeout=PATIENCE)
    await assert_fits(page, "width", "height")
    await club.beat(club.dot, club.eve, ladder="Chess")
    await expect(latest).to_have_text("Dot beat Eve", timeout=PATIENCE)


@pytest.mark.skipif(CHROMIUM is None, reason="There is no chromium on the PATH.")
async def test_a_visitor_walks_to_a_match_and_the_wall_follows_a_report(club):
    await play(club)
    requests, complaints = [], []
    async with hosted(club), async_playwright() as playwright:
        link = await switch_on(club)
        browser = await playwright.chromium.launch(executable_path=CHROMIUM)
        page = await browser.new_page()
        page.set_default_timeout(PATIENCE)
        page.on("request", lambda request: requests.append(request.url))
        # Chromium tells the console of whatever the policy blocks, and of what fails to load.
        page.on("console", lambda message: complaints.append(message.text))
        for size in (PHONE, DESKTOP):
            await page.set_viewport_size(size)
            await walk(page, link)
        assert complaints == []
        await page.evaluate("document.body.setAttribute('style', 'color: red')")
        await until(lambda: complaints)
        assert "Content Security Policy" in complaints.pop()

        await watch_the_wall(page, link, club)
        await browser.close()
    assert complaints == []
    assert requests and all(url.startswith(link) for url in requests)


FULL_NAMES = [
    "Alexandria Montgomery", "Christopher Richardson", "María Fernández-García", "Jo Wu",
    "Bartholomew Okonkwo", "Wilhelmina Vanderbilt", "Maximilian Schneider", "Siobhán O'Callaghan",
    "Anastasia Papadopoulos", "Muhammad Abdurrahman",
]  # fmt: skip
# The names that have a word on two lines, or that an edge cuts through.
CUT_OR_BROKEN = """names => {
  const found = [], walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let node; node = walker.nextNode();) {
    for (const name of names.filter(name => node.data.includes(name))) {
      const rects = (start, length) => {
        const range = document.createRange();
        range.setStart(node, start);
        range.setEnd(node, start + length);
        return [...range.getClientRects()];
      };
      const start = node.data.indexOf(name), whole = rects(start, name.length);
      const isBroken = [...name.matchAll(/[^ -]+/g)].some(
        word => rects(start + word.index, word[0].length).length > 1);
      let isCut = false;
      for (let box = node.parentElement; box; box = box.parentElement) {
        if (getComputedStyle(box).overflowX != "hidden") continue;
        const edge = box.getBoundingClientRect();
        const isSeen = whole.some(it => it.left < edge.right - 1 && it.top < edge.bottom - 1);
        if (!isSeen) break;
        isCut ||= whole.some(it => it.right > edge.right + 1 || it.bottom > edge.bottom + 2);
      }
      if (isBroken || isCut) found.push(name);
    }
  }
  return found;
}"""


@pytest.mark.skipif(CHROMIUM is None, reason="There is no chromium on the PATH.")
async def test_no_ordinary_full_name_is_cut_or_broken(club, elobot, tmp_path):
    games = cycle(["Azul", "Terraforming Mars", "Chess", "Wingspan", "Root", "Go", "Catan"])
    rows = (f"{next(games)},{one},{other}\n" for one, other in combinations(FULL_NAMES, 2))
    await club.load("game,winner,loser\n" + "".join(rows))
    for format in ("knockout", "round-robin", "swiss"):
        await start(club, format, ", ".join(FULL_NAMES[:6]), name=format, ladder="Chess")
    site = tmp_path / "site"
    publish(elobot, club, site)
    addresses = ["index", "games", "players", "wall", "ladders/1/wall", "ladders/0/head-to-head"]
    addresses += ["ladders/0/player2", "matches/1", *(f"tournaments/{n}" for n in (1, 2, 3))]
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM)
        page, faults = await browser.new_page(), {}
        for address in addresses:
            await page.goto((site / f"{address}.html").as_uri())
            for size in (PHONE, DESKTOP, TELEVISION):
                await page.set_viewport_size(size)
                if found := await page.evaluate(CUT_OR_BROKEN, FULL_NAMES):
                    faults[address, size["width"]] = found
        assert faults == {}
        await page.evaluate("document.querySelector('tbody bdi').parentNode.style.width = '1em'")
        assert await page.evaluate(CUT_OR_BROKEN, FULL_NAMES)
        await browser.close()
