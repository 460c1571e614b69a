"""Changing an immutable value."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    # mypy checks the fields given to this one, and takes a Struct for a dataclass.
    from dataclasses import replace
else:
    from msgspec.structs import replace  # noqa: TID251

__all__ = ["replace"]
