"""What every record has."""

from typing import ClassVar

from msgspec import Struct
from msgspec.structs import astuple

from bot.ids import LadderId, PlayerId


class Record(Struct, frozen=True, gc=False):
    """A row of a table. Its fields are the columns, less `server_id`, with the key's first."""

    table: ClassVar[str]
    key_size: ClassVar[int] = 1
    json_fields: ClassVar[tuple[str, ...]] = ()
    # These are the columns that the schema works out, as SQL.
    generated: ClassVar[tuple[str, ...]] = ()

    @property
    def key(self) -> tuple[object, ...]:
        return astuple(self)[: self.key_size]

    def player_ids(self) -> set[PlayerId]:
        """Return the players whom this record can't do without.

        An author isn't among them, being a member, whose player is never removed.
        """
        return {self.player} if hasattr(self, "player") else set()

    def ladder_ids(self) -> set[LadderId]:
        """Return the ladders that it can't do without."""
        found = (getattr(self, name, None) for name in ("ladder", "merged_from"))
        return {ladder for ladder in found if ladder is not None}
