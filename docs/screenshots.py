"""`uv run python docs/screenshots.py` retakes the README's picture: the wall, and some cards.

It needs Chromium on the PATH. Give it a folder, and it also saves every card of the demo there.
"""

import asyncio
import io
import shutil
import sys
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from PIL import Image
from playwright.async_api import BrowserType, async_playwright
from simcord import MemberActor, ResponseMessage

from bot.demo import board
from bot.demo.evening import Evening
from bot.demo.server import SimulatedServer, simulate
from bot.web import links

CHROMIUM = shutil.which("chromium")
PHONE = (410, 900)
SCREEN = (1230, 690)  # as wide as three cards
# Each is the first card of a step that is narrated with these words.
BESIDE = ["/report win", "/match edit", "/expected", "is pinged for a game"]
BELOW = ["/rating", "/night end", "/tournament show"]


async def photograph(
    server: SimulatedServer, viewer: MemberActor, message: ResponseMessage
) -> Image.Image:
    original = BrowserType.launch
    async with server.env.preview(server.channel, viewers=[viewer]) as page:
        with patch.object(
            BrowserType, "launch", lambda kind: original(kind, executable_path=CHROMIUM)
        ):
            shot = await page.screenshot(target=message, viewport=PHONE, allow_incomplete=True)
    return Image.open(io.BytesIO(shot.png or b""))


async def photograph_page(url: str) -> Image.Image:
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM)
        page = await browser.new_page(viewport={"width": SCREEN[0], "height": SCREEN[1]})
        await page.goto(url)
        return Image.open(io.BytesIO(await page.screenshot()))


async def play(server: SimulatedServer, folder: Path | None) -> dict[str, Image.Image]:
    """The cards of the picture, by the words that chose them."""
    cards: dict[str, Image.Image] = {}
    numbers = count()

    async def narrate(member: MemberActor, step: str, shown: list[ResponseMessage]) -> None:
        for message in shown:
            wanted = [words for words in BESIDE + BELOW if words in step and words not in cards]
            if wanted or folder:
                card = await photograph(server, member, message)
                cards.update(dict.fromkeys(wanted, card))
                if folder:
                    card.save(folder / f"{next(numbers):02}.png")

    await Evening(server, narrate).play()
    return cards


def arrange(wall: Image.Image, beside: list[Image.Image], below: list[Image.Image]) -> Image.Image:
    width = beside[0].width
    left_height = sum(card.height for card in beside)
    height = max(left_height, wall.height + max(card.height for card in below))
    sheet = Image.new("RGB", (width + wall.width, height), beside[0].getpixel((1, 1)))
    sheet.paste(wall, (width, 0))
    for position, card in enumerate(beside):
        sheet.paste(card, (0, sum(above.height for above in beside[:position])))
    for position, card in enumerate(below, start=1):
        sheet.paste(card, (position * width, wall.height))
    return sheet


async def main(cards_folder: Path | None) -> None:
    with TemporaryDirectory() as folder:
        async with simulate(Path(folder) / "demo.db") as simulation:
            simulation.show_commands_as_text()
            server = SimulatedServer(simulation, "Demo club")
            cards = await play(server, cards_folder)
            async with board.published(simulation.bot, server) as link:
                wall = await photograph_page(link + links.WALL)
    sheet = arrange(wall, [cards[key] for key in BESIDE], [cards[key] for key in BELOW])
    sheet.save(Path(__file__).with_name("demo.png"), optimize=True)


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1]) if sys.argv[1:] else None))
