"""`/board web`, and what a visitor gets over HTTP."""

import asyncio
import io
import logging
import threading
import zipfile
from collections import Counter
from urllib.parse import urlsplit

import pytest

from bot.web import live, site
from tests.support.live import fetch, hosted, link_in, switch_on
from tests.support.process import until


class Clock:
    """A second passes whenever it is read, unless it is stopped."""

    now, step = 0, 1

    def __call__(self):
        self.now += self.step
        return self.now


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
async def base(club, clock):
    async with hosted(club, clock=clock) as url:
        yield url


@pytest.fixture
async def link(club, base):
    await club.beat(club.ben, club.cy)
    return await switch_on(club)


@pytest.fixture
def made(monkeypatch):
    """The address of each page that is made. Pages wait while `made.gate` is clear."""

    class Made(list):
        gate = threading.Event()

    def render(ctx, address, title, render=site.render):
        addresses.append(address)
        assert addresses.gate.wait(60)
        return render(ctx, address, title)

    addresses = Made()
    addresses.gate.set()
    monkeypatch.setattr(site, "render", render)
    yield addresses
    addresses.gate.set()


def key_of(link):
    return link.split("/")[-2]


async def test_without_a_url_the_command_says_how_to_set_it_up(club):
    before = club.dump()
    (await club.run(club.ada, "board web")).refused("ELOBOT_WEB_URL")
    assert club.dump() == before


async def test_nothing_is_visible_until_apply(club, base):
    await club.beat(club.ben, club.cy)
    preview = await club.run(club.ada, "board web")
    assert preview.private and "Anyone with the link will see" in preview and base not in preview
    await club.press(club.ada, preview, "Cancel")
    assert club.sql("SELECT * FROM web_links") == []

    card = await club.apply("board web")
    link = link_in(card.text)
    assert card.private and link.startswith(f"{base}/")
    page = await fetch(link)
    assert page.status == 200 and "<h1>Club</h1>" in page.text and "Ben beat Cy" in page.text
    assert link_in((await club.run(club.ada, "board web")).text) == link


async def test_a_link_is_renewed_and_switched_off(club, link):
    assert (await fetch(link)).status == 200
    card, stale = [await club.run(club.ada, "board web") for _ in range(2)]
    preview = await club.press(club.ada, card, "Renew")
    assert "stops working" in preview and (await fetch(link)).status == 200
    card = await club.press(club.ada, preview, "Apply")
    renewed = link_in(card.text)
    assert [(await fetch(it)).status for it in (link, renewed)] == [404, 200]

    preview = await club.press(club.ada, card, "Switch off")
    assert "are off" in await club.press(club.ada, preview, "Apply")
    assert (await fetch(renewed)).status == 404
    (await club.press(club.ada, stale, "Switch off")).refused("already switched off")
    assert await switch_on(club) not in (link, renewed)


async def test_a_link_can_be_switched_off_while_the_host_serves_no_pages(club, base, link):
    bot, renewal = club.simulation.bot, await club.run(club.ada, "board web")
    renewal = await club.press(club.ada, renewal, "Renew")
    bot.web_url = None
    before = club.dump()
    (await club.press(club.ada, renewal, "Apply")).refused("ELOBOT_WEB_URL")
    assert club.dump() == before

    card = await club.run(club.ada, "board web")
    assert card.private and "ELOBOT_WEB_URL" in card and card.buttons == ["Switch off"]
    preview = await club.press(club.ada, card, "Switch off")
    assert "are off" in await club.press(club.ada, preview, "Apply")
    bot.web_url = base
    assert (await fetch(link)).status == 404


async def test_a_late_apply_asks_before_it_replaces_a_link(club, base):
    late = await club.run(club.ada, "board web")
    link = await switch_on(club)
    assert "Renew the link?" in await club.press(club.ada, late, "Apply")
    assert (await fetch(link)).status == 200


@pytest.mark.parametrize("button", ["web-renew", "web-off"])
async def test_only_a_manager_changes_the_link(club, link, button):
    before, card = club.dump(), await club.run(club.ben, "leaderboard")
    (await club.forge(club.ben, card, button)).refused("Manage Server")
    assert club.dump() == before


async def test_every_other_address_gives_the_same_404(club, base, link):
    key, root = key_of(link), base.removesuffix("/elo")
    wrong = [f"{root}/", f"{root}/robots.txt", base, f"{base}/", f"{base}/style.css"]
    wrong += [f"{base}/{it}/" for it in ("0" * 32, key[:-1], club.guild.id, "é", f"x/{key}")]
    wrong += [link + it for it in ("x", "ladders/", "ladders/9/index.html", "%2e%2e%2felobot.db")]
    first, *others = [await fetch(url) for url in wrong]
    assert first.status == 404 and all(it == first for it in others)


async def test_a_link_works_without_its_slash_and_behind_either_kind_of_proxy(link):
    moved = await fetch(link.rstrip("/"))
    assert (moved.status, moved.headers["Location"]) == (307, f"{key_of(link)}/")
    assert await fetch(link.replace("/elo/", "/")) == await fetch(link)


async def test_only_get_and_head_and_always_with_the_headers(base, link):
    page, head = await fetch(link), await fetch(link, "HEAD")
    assert head == page._replace(text="")
    assert page.headers["Content-Type"] == "text/html; charset=utf-8"
    refusal = await fetch(base, "POST")
    assert refusal.status == 405
    for method in ("POST", "PUT", "DELETE", "OPTIONS"):
        assert await fetch(link, method) == refusal
    for answer in (page, refusal, await fetch(base), await fetch(link + "style.css")):
        assert answer.headers["Content-Security-Policy"].startswith("default-src 'none';")
        assert answer.headers["Referrer-Policy"] == "no-referrer"
        assert "noindex" in answer.headers["X-Robots-Tag"]


async def test_a_link_shows_only_its_server_and_only_while_the_bot_is_there(club, link):
    other = await club.neighbour()
    await other.beat(other.dot, other.eve)
    theirs = await switch_on(other)
    assert "Dot" in (await fetch(theirs)).text and "Dot" not in (await fetch(link)).text
    bot = club.simulation.bot
    await bot.on_guild_remove(bot.get_guild(club.guild.id))
    assert [(await fetch(it)).status for it in (link, theirs)] == [404, 200]


async def test_the_link_is_in_no_export(club, link, elobot, tmp_path):
    elobot("export", "--server", club.guild.id, "--output", "all.zip")
    with zipfile.ZipFile(io.BytesIO((tmp_path / "all.zip").read_bytes())) as bundle:
        files = [bundle.read(name) for name in bundle.namelist()]
    await club.press(club.ada, await club.run(club.ada, "board web"), "Renew")
    files.append(await (await club.run(club.ada, "privacy export")).file("my-data.json"))
    assert len(files) == 4 and not any(key_of(link).encode() in it for it in files)


async def test_a_link_outlasts_the_import_of_an_archive(club, link, elobot):
    other = await club.neighbour()
    theirs = await switch_on(other)
    assert "Ben" not in (await fetch(theirs)).text
    elobot("export", "--server", club.guild.id, "--output", "all.json")
    elobot("import", "all.json", "--server", other.guild.id, "--yes")
    assert "Ben beat Cy" in (await fetch(theirs)).text


async def test_a_restore_brings_back_no_link(link, elobot, monkeypatch, tmp_path):
    elobot("backup", "copy.db")
    monkeypatch.setenv("ELOBOT_DATABASE", str(restored := tmp_path / "restored.db"))
    monkeypatch.setenv("ELOBOT_WEB_URL", "https://a.example")
    assert "`/board web`" in elobot("restore", "copy.db").stdout
    key = key_of(link).encode()
    assert key in (tmp_path / "copy.db").read_bytes() and key not in restored.read_bytes()


async def test_the_link_is_in_no_log(link, caplog, errors, monkeypatch):
    caplog.set_level(logging.DEBUG)
    await fetch(link)
    url = urlsplit(link)
    reader, writer = await asyncio.open_connection(url.hostname, url.port)
    writer.write(f"GET {url.path} HTTP/one\r\n\r\n".encode())
    assert b" 400 " in await reader.readline()
    writer.close()

    monkeypatch.setattr(site, "render", lambda *_: 1 / 0)
    failed = await fetch(link + "wall.html")
    assert (failed.status, failed.headers["Refresh"]) == (500, "5")
    assert errors.pop().message == "A web page failed"
    assert key_of(link) not in caplog.text


async def test_a_page_is_made_once_for_each_change(club, link, made, elobot, tmp_path):
    await asyncio.gather(*[fetch(link) for _ in range(5)])
    await fetch(link)
    assert made == ["index.html"]
    await club.press(club.cy, await club.run(club.cy, "privacy forget"), "Forget me")
    assert "Ben beat Former player" in (await fetch(link)).text

    (tmp_path / "more.csv").write_text("Winner,Loser\nPat,Sam\n")
    elobot("import", "more.csv", "--server", club.guild.id, "--yes")
    assert "Pat beat Sam" in (await fetch(link)).text


async def test_the_cache_drops_what_was_read_longest_ago(link, made, monkeypatch):
    sizes = [len((await fetch(link + it)).text.encode()) for it in ("style.css", "wall.html")]
    monkeypatch.setattr(live, "CACHE_BYTES", sum(sizes))
    for address in ("style.css", "games.html", "style.css", "wall.html"):
        await fetch(link + address)
    assert made == ["style.css", "wall.html", "games.html", "wall.html"]


async def test_past_its_rate_a_link_gets_429_and_others_do_not(club, link, clock, monkeypatch):
    monkeypatch.setattr(live, "RATE", 5)
    theirs = await switch_on(await club.neighbour())
    clock.step = 0
    answers = [await fetch(link) for _ in range(7)]
    assert [it.status for it in answers] == [200] * 5 + [429] * 2
    assert answers[-1].headers["Retry-After"] == answers[-1].headers["Refresh"] == "5"
    assert (await fetch(theirs)).status == 200
    clock.now += 0.5
    assert [(await fetch(link)).status for _ in range(3)] == [200, 200, 429]


async def test_a_backlog_holds_up_no_command_and_no_neighbour(club, link, made, monkeypatch):
    monkeypatch.setattr(live, "MOST_WAITING", 3)
    theirs = await switch_on(await club.neighbour())
    made.gate.clear()
    addresses = ["index.html", "wall.html", "style.css", "ladders/1/index.html"]
    visits = [asyncio.create_task(fetch(link + it)) for it in addresses]
    await until(lambda: made and any(it.done() for it in visits))
    visits.append(asyncio.create_task(fetch(theirs + "games.html")))

    assert "Match 2" in await club.beat(club.dot, club.eve)
    assert "Dot" in await club.run(club.ben, "leaderboard")
    made.gate.set()
    assert Counter(it.status for it in await asyncio.gather(*visits)) == {200: 4, 429: 1}
    assert made[1] == "games.html"
