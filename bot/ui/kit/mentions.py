"""Commands that can be tapped. Cards write them as `/code`, which is also the fallback."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace

from discord import app_commands

from bot.ui.kit.reply import Reply

# Escapes and blocks are matched so as to be passed over. Users' backticks are all escaped.
_MARKUP = re.compile(r"\\.|```.*?```|`(?P<code>[^`\n]+)`", re.DOTALL)


def mentions_of(synced: Iterable[app_commands.AppCommand]) -> dict[str, str]:
    """Map each command that can be run, as it is typed, to the markup that makes it tappable."""
    found = {}
    waiting: list[app_commands.AppCommand | app_commands.AppCommandGroup] = list(synced)
    while waiting:
        command = waiting.pop()
        below = [
            option for option in command.options if isinstance(option, app_commands.AppCommandGroup)
        ]
        waiting += below
        if not below:
            found[command.mention[1:].rpartition(":")[0]] = command.mention
    return found


def tappable(reply: Reply, mentions: Mapping[str, str]) -> Reply:
    def render(markup: re.Match[str]) -> str:
        words = (markup["code"] or "").split(" ")
        for length in range(1, len(words) + 1):
            mention = mentions.get(" ".join(words[:length]))
            if mention:
                options = " ".join(words[length:])
                return f"{mention} `{options}`" if options else mention
        return markup[0]

    return replace(reply, lines=[_MARKUP.sub(render, line) for line in reply.lines])
