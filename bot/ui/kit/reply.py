"""A reply as plain data, and its safe passage into a Discord message."""

import hashlib
import io
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import discord

from bot.charts.pictures import Drawing
from bot.ids import DiscordId
from bot.services.core.cards import MOST_PINGED
from bot.text import shorten

BLUE = 0x5865F2
GREEN = 0x3BA55D
AMBER = 0xF0B232
RED = 0xDA373C
GREY = 0x80848E

Control = discord.ui.Item[Any]

_MARKUP = re.compile(r"[\\*_~`|\[\]<]|^[->#+]|(?<=^\d)\.|(?<=^\d\d)\.|:(?=//)|(?<=discord)\.")
_DESCRIPTION_LIMIT = 4000


def escape(text: str) -> str:
    """Make text show as it was typed, with no markdown, link, mention or list."""
    return _MARKUP.sub(r"\\\g<0>", text).replace("@", "@\u200b")


def bold(text: str) -> str:
    return f"**{escape(text)}**"


def prose(message: str) -> str:
    """Escape a use case's words, and leave only their `commands` as markdown."""
    parts = re.split(r"(`[^`\n]+`)", message)
    return "".join(part if index % 2 else escape(part) for index, part in enumerate(parts))


def stamped(custom_id: str, era: int) -> str:
    """Add the server's era to a control's id, so that a restore outdates the control."""
    return f"{custom_id}@{era}" if era else custom_id


class _View(discord.ui.View):
    def __init__(self, era: int) -> None:
        super().__init__(timeout=None)
        self._era = era

    def to_components(self) -> list[dict[str, Any]]:
        rows = super().to_components()
        for row in rows:
            for control in row["components"]:
                if "custom_id" in control:
                    control["custom_id"] = stamped(control["custom_id"], self._era)
        return rows


@dataclass(frozen=True)
class Upload:
    name: str
    data: bytes
    alt_text: str | None = None  # An upload with alt text is the card's picture.


@dataclass(frozen=True)
class Chart:
    drawing: Drawing
    alt_text: str
    height: float


@dataclass(frozen=True)
class Reply:
    """One card. `lines` are markdown; the title and footer are plain text."""

    title: str = ""
    lines: Sequence[str] = ()
    footer: str = ""
    colour: int = BLUE
    rows: Sequence[Sequence[Control]] = ()
    uploads: Sequence[Upload] = ()
    ping_users: Sequence[DiscordId] = ()
    ping_role: int | None = None
    # They are called by `ping_role`, or else the server's owner is.
    calls_scorekeepers: bool = False
    is_awaited: bool = False  # Somebody needs this card, however late it comes.
    private: bool = False
    era: int = 0  # The server's era goes in the ids of the controls.
    chart: Chart | None = None  # A chart here is drawn each time that the card is sent.

    @property
    def embed(self) -> discord.Embed:
        title = shorten(escape(self.title), 256) or None
        embed = discord.Embed(title=title, description=_fit(self.lines), colour=self.colour)
        if self.footer:
            embed.set_footer(text=shorten(self.footer, 1000))
        for upload in self.uploads:
            if upload.alt_text:
                embed.set_image(url=f"attachment://{upload.name}")
        return embed

    @property
    def digest(self) -> str:
        """Return a hash that is the same for two cards that look the same, buttons included."""
        controls = [control.to_component_dict() for row in self.rows for control in row]
        drawn = repr((self.embed.to_dict(), controls))
        return hashlib.blake2b(drawn.encode(), digest_size=8).hexdigest()

    def in_parts(self) -> list["Reply"]:
        """Split this into as many cards as its lines need. The last has the footer and the rest."""
        parts: list[list[str]] = [[]]
        for line in self.lines:
            if parts[-1] and len("\n".join([*parts[-1], line])) > _DESCRIPTION_LIMIT:
                parts.append([])
            parts[-1].append(line)
        earlier = [
            Reply(self.title, lines, "", self.colour, private=self.private) for lines in parts[:-1]
        ]
        return [*earlier, replace(self, lines=parts[-1])]

    def as_new(self) -> dict[str, Any]:
        """Return discord.py's arguments for sending this as a new message."""
        users = self.ping_users[:MOST_PINGED]
        mentions = [f"<@{user}>" for user in users]
        roles = [self.ping_role] if self.ping_role else []
        return {
            "content": " ".join(mentions + [f"<@&{role}>" for role in roles]) or None,
            "embed": self.embed,
            "view": self._view(),
            "files": self._files(),
            "allowed_mentions": discord.AllowedMentions(
                everyone=False,
                users=[discord.Object(user) for user in users],
                roles=[discord.Object(role) for role in roles],
                replied_user=False,
            ),
        }

    def as_edit(self) -> dict[str, Any]:
        """Return the arguments for putting this in place of another card. An edit pings no one."""
        return {"embed": self.embed, "view": self._view(), "attachments": self._files()}

    def _view(self) -> discord.ui.View:
        view = _View(self.era)
        for number, row in enumerate(filter(None, self.rows)):
            for control in row:
                control.row = number
                view.add_item(control)
        view.stop()  # Presses are routed by their ids, so discord.py needn't keep the view.
        return view

    def _files(self) -> list[discord.File]:
        files = []
        for upload in self.uploads:
            description = shorten(upload.alt_text or upload.name, 1024)
            files.append(
                discord.File(io.BytesIO(upload.data), upload.name, description=description)
            )
        return files


CANCELLED = Reply(lines=["Cancelled. Nothing has changed."], colour=GREY)


def notice(text: str, *, private: bool = False) -> Reply:
    """Return a card of one plain sentence."""
    return Reply(lines=[escape(text)], colour=GREEN, private=private)


def _fit(lines: Sequence[str]) -> str | None:
    text = "\n".join(lines)
    if len(text) <= _DESCRIPTION_LIMIT:
        return text or None
    kept = text[:_DESCRIPTION_LIMIT].rpartition("\n")[0] or text[:_DESCRIPTION_LIMIT]
    return f"{kept}\n…and {text.count(chr(10), len(kept))} more lines"
