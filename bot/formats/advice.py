"""Ways to read a file, which the terminal names as options and Discord offers as buttons."""

from collections.abc import Sequence

from msgspec import Struct, convert
from msgspec.structs import asdict

from bot.errors import BadFile
from bot.formats.options import ReadOptions


class Choice(Struct, frozen=True):
    """A way to read a file."""

    label: str  # short enough for a button; plain text, which may quote the file
    options: ReadOptions  # only those that select it

    @property
    def settings(self) -> dict[str, str]:
        return {name: value for name, value in asdict(self.options).items() if value is not None}

    def added_to(self, options: ReadOptions) -> ReadOptions:
        return convert(asdict(options) | self.settings, ReadOptions)


class NeedsOptions(BadFile):
    """A refusal of a file that options would make readable.

    The options' values may be placeholders, such as COL.
    """

    def __init__(self, message: str, choices: Sequence[Choice] = ()) -> None:
        super().__init__(message)
        self.choices = choices


class Ambiguous(NeedsOptions):
    """A question about a file. Each choice is a whole answer, which may lead to a further one."""
