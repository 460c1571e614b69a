"""Showing the demo, in the terminal or in a browser."""

import asyncio
import logging
import re
import webbrowser
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from rich.console import Console
from rich.panel import Panel
from rich.text import Text
from simcord import MemberActor, ResponseMessage

from bot.demo import board, page
from bot.demo.evening import Evening
from bot.demo.server import SimulatedServer, controls, simulate

_console = Console(markup=False, highlight=False, emoji=False)


def main(*, browser: bool) -> None:
    logging.getLogger("discord").setLevel(logging.ERROR)
    # matplotlib's first use builds a font cache, which can outlast the simulator's patience.
    import matplotlib.font_manager  # noqa: F401

    with TemporaryDirectory() as folder, suppress(KeyboardInterrupt):
        asyncio.run(_run(Path(folder) / "demo.db", browser))


async def _run(database: Path, browser: bool) -> None:
    async with simulate(database) as simulation:
        simulation.show_commands_as_text()
        server = SimulatedServer(simulation, "Demo club")
        await Evening(server, _keep_quiet if browser else _narrate).play()
        if browser:
            async with board.published(simulation.bot, server) as link:
                await _serve(server, link)


async def _serve(server: SimulatedServer, board_link: str) -> None:
    await page.prepare(server)
    viewers = list(server.members.values())
    async with server.env.preview(server.channel, viewers=viewers, layout="channel") as shown:
        _console.print(f"The demo server is at {shown.url}", soft_wrap=True)
        _console.print("Its last message says how to send a command.")
        _console.print(f"Its web pages follow your games at {board_link}", soft_wrap=True)
        _console.print("Ctrl-C ends the demo.")
        page.keep_time(server, shown)
        await asyncio.to_thread(webbrowser.open, shown.url)
        await shown.wait_closed()


async def _keep_quiet(*_: object) -> None:
    """Narrate nothing, since in the browser the evening is there to scroll through."""


async def _narrate(member: MemberActor, action: str, messages: list[ResponseMessage]) -> None:
    _console.print(f"\n{member.name} {action}", style="bold cyan")
    for message in messages:
        embed = message.embeds[0]
        body = _styled(embed.description or "")
        for picture in message.attachments:
            body.append(f"\n[Chart] {picture.description}", "italic")
        if embed.footer.text:
            body.append(f"\n{embed.footer.text}", "dim")
        labels = [
            control.get("label") or control.get("placeholder") for control in controls(message)
        ]
        if labels:
            body.append("\n" + " ".join(f"[{label}]" for label in labels), "magenta")
        title = _styled(embed.title or "")
        private = "only they see this" if message.ephemeral else None
        width = min(_console.width, 72)
        _console.print(Panel(body, title=title, title_align="left", subtitle=private, width=width))


def _styled(markdown: str) -> Text:
    """Turn Discord's markdown, as far as the cards use it, into styled text for the terminal."""
    markdown = re.sub(r"<t:(\d+):\w>", _format_timestamp, markdown)
    text = Text()
    for index, part in enumerate(markdown.split("**")):
        plain = re.sub(r"\\(.)|[`*]|__|~~", r"\1", part)
        is_bold = index % 2 == 1
        text.append(plain, "bold" if is_bold else "")
    return text


def _format_timestamp(timestamp: re.Match[str]) -> str:
    return f"{datetime.fromtimestamp(int(timestamp[1]), UTC):%d %b %H:%M}"
