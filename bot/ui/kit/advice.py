"""The options of /import, as they are typed in Discord."""

from collections.abc import Iterable

from bot.formats.advice import Choice
from bot.ui.kit.reply import escape


def option_lines(choices: Iterable[Choice]) -> list[str]:
    return [f"• {escape(choice.label)}: {_typed(choice)}" for choice in choices]


def _typed(choice: Choice) -> str:
    typed = " ".join(f"{name}:{value}" for name, value in choice.settings.items())
    return escape(typed) if "`" in typed else f"`{typed}`"
