"""The shapes that a table can have, and which of its columns has which role in one."""

from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

from msgspec import Struct, convert
from msgspec.structs import asdict

from bot.formats.options import COLUMN_OPTIONS, NONE, ReadOptions

Shape = Literal["winners", "sides", "order", "players", "scores", "places", "rows"]
Roles = Mapping[str, tuple[int, ...]]  # Columns are counted from 0.


class Role(NamedTuple):
    """A job that columns can have in a table.

    Most roles are named after an option. One that ends in `_b` is the second side's part of one.
    """

    name: str
    takes_many: bool = False
    is_needed: bool = False


_PICKS = Role("picks", takes_many=True)
OCCASION = (Role("date"), Role("game"))  # These roles are the same in every shape.
_BOTH_SCORES = (Role("scores", takes_many=True), Role("scores_b"))
_BOTH_PICKS = (_PICKS, Role("picks_b", takes_many=True))


def _people(name: str) -> Role:
    return Role(name, takes_many=True, is_needed=True)


ROLES: dict[Shape, tuple[Role, ...]] = {
    "winners": (
        _people("winners"), _people("losers"), *OCCASION, *_BOTH_SCORES, *_BOTH_PICKS,
        Role("result"),
    ),
    "sides": (
        _people("side_a"), _people("side_b"), Role("result"), *_BOTH_SCORES, *OCCASION,
        *_BOTH_PICKS,
    ),
    "order": (_people("order"), *OCCASION, Role("scores", takes_many=True), _PICKS),
    "players": (
        _people("players"), Role("result"), Role("scores", takes_many=True), *OCCASION, _PICKS,
    ),
    "scores": (_people("players"), *OCCASION, _PICKS, Role("result")),
    "places": (_people("places"), *OCCASION, _PICKS),
    "rows": (
        Role("players", is_needed=True), _people("match"), Role("place"), Role("result"),
        Role("scores"), Role("team"), *OCCASION, Role("picks"),
    ),
}  # fmt: skip


class Columns(Struct, frozen=True):
    shape: Shape | None = None
    roles: dict[str, tuple[int, ...]] = {}

    def of(self, role: str) -> tuple[int, ...]:
        return self.roles.get(role, ())

    def added_to(self, options: ReadOptions) -> ReadOptions:
        """Return options that name just these columns, and leave none to be recognised."""
        roles = {role.name: self.of(role.name) for role in ROLES[self.shape]} if self.shape else {}
        named = {name: by_number(columns) for name, columns in roles.items()}
        if "scores_b" in roles:
            named["scores"] = by_number([*roles["scores"], *roles["scores_b"]])
            first, second = (roles[role.name] for role in ROLES[self.shape or "sides"][:2])
            picks = [*_padded(roles["picks"], first), *_padded(roles["picks_b"], second)]
            named["picks"] = by_number(picks) if roles["picks"] or roles["picks_b"] else NONE
        if self.shape == "players":
            named["match"] = NONE
        columns = {name: named.get(name) for name in COLUMN_OPTIONS}
        return convert(asdict(options) | columns, ReadOptions)


def by_number(columns: Iterable[int | None]) -> str:
    """Name columns as an option does, in a way that no header can be mistaken for."""
    return ",".join(NONE if column is None else f"@{column + 1}" for column in columns) or NONE


def _padded(picks: tuple[int, ...], names: tuple[int, ...]) -> list[int | None]:
    return [*picks, *[None] * (len(names) - len(picks))]
