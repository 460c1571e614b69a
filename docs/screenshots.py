"""`uv run --group screenshots python docs/screenshots.py` retakes the README's picture.

It needs Chromium on the PATH. Give it a folder, and it also saves every card of the demo there.
"""

import asyncio
import io
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from PIL import Image
from playwright.async_api import BrowserType
from simcord import MemberActor, ResponseMessage

from bot.demo.evening import Evening
from bot.demo.server import Server, simulate

PHONE = (410, 900)
COLUMNS = [
    ["Match 1 ·", "Edit match", "Main leaderboard"],
    ["Cy · Main", "Expected"],
    ["Game night ·", "Game night recap"],
]


async def photograph(server: Server, viewer: MemberActor, message: ResponseMessage) -> Image.Image:
    original, chromium = BrowserType.launch, shutil.which("chromium")
    async with server.env.preview(server.channel, viewers=[viewer]) as page:
        with patch.object(BrowserType, "launch", lambda it: original(it, executable_path=chromium)):
            shot = await page.screenshot(target=message, viewport=PHONE, allow_incomplete=True)
    return Image.open(io.BytesIO(shot.png or b""))


async def main() -> None:
    cards: list[tuple[str, Image.Image]] = []
    with TemporaryDirectory() as folder:
        async with simulate(Path(folder) / "demo.db") as simulation:
            simulation.show_commands_as_text()
            server = Server(simulation, "Demo club")

            async def narrate(member: MemberActor, _: str, shown: list[ResponseMessage]) -> None:
                for message in shown:
                    title = message.embeds[0].title or ""
                    cards.append((title, await photograph(server, member, message)))

            await Evening(server, narrate).play()

    for number, (_, card) in enumerate(cards if sys.argv[1:] else []):
        card.save(Path(sys.argv[1]) / f"{number:02}.png")

    def find(start: str) -> Image.Image:
        found = [card for title, card in cards if title.startswith(start)]
        return found[0 if start.startswith("Match") else -1]

    columns = [[find(start) for start in column] for column in COLUMNS]
    width, height = cards[0][1].width, max(sum(it.height for it in c) for c in columns)
    sheet = Image.new("RGB", (width * len(columns), height), cards[0][1].getpixel((1, 1)))
    for index, column in enumerate(columns):
        for position, card in enumerate(column):
            sheet.paste(card, (index * width, sum(it.height for it in column[:position])))
    sheet.save(Path(__file__).with_name("demo.png"), optimize=True)


if __name__ == "__main__":
    asyncio.run(main())
