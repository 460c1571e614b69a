"""Drafts are told apart by their tags, whichever release saved them."""

import sqlite3
from contextlib import closing

import msgspec
import pytest

from bot.services.core import drafts


async def test_every_kind_of_draft_has_a_tag_of_its_own(simulation):
    kinds = [kind for kind in drafts.family(drafts.Content) if not kind.__subclasses__()]
    assert len({kind.__struct_config__.tag for kind in kinds} - {None}) == len(kinds) > 10


@pytest.mark.parametrize(
    ("kind", "fields"),
    [("Void", {"number": 1}), ("void", {"match": 1})],
    ids=["format 1", "fields"],
)
async def test_a_tap_on_an_earlier_releases_draft_changes_nothing(club, kind, fields):
    await club.beat(club.ben, club.cy)
    preview = await club.run(club.ada, "match void", id=1)
    with closing(sqlite3.connect(club.database)) as connection, connection:
        old = (kind, msgspec.msgpack.encode(fields))
        connection.execute("UPDATE drafts SET kind = ?, payload = ?", old)
    (await club.press(club.ada, preview, "Apply")).refused("run the command again")
    assert await club.ratings() == {"Ben": 1516, "Cy": 1484}
