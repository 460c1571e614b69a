"""What every record has."""

from typing import ClassVar

from msgspec import Struct
from msgspec.structs import astuple

from bot.ids import LadderId, PlayerId


class Record(Struct, frozen=True, gc=False):
    """Fields are the table's columns, less `server_id`. The key's fields come first."""

    table: ClassVar[str]
    key_size: ClassVar[int] = 1
    json_fields: ClassVar[tuple[str, ...]] = ()
    generated: ClassVar[tuple[str, ...]] = ()  # columns that the schema works out, as SQL

    @property
    def key(self) -> tuple[object, ...]:
        return astuple(self)[: self.key_size]

    def player_ids(self) -> set[PlayerId]:
        """Whom it is about, and so can't do without. An author is a member, who always stays."""
        return {self.player} if hasattr(self, "player") else set()

    def ladder_ids(self) -> set[LadderId]:
        """The ladders that it can't do without."""
        found = (getattr(self, name, None) for name in ("ladder", "merged_from"))
        return {ladder for ladder in found if ladder is not None}
