"""Checks that hold for every kind of record, so that a new one can't miss them."""

from typing import get_args

import pytest
from msgspec.structs import fields

from bot.formats.archive import Archive
from bot.services.transfer.archive import SECTIONS
from bot.store import records as r

ONLY_WAITS = {r.Timer, r.Night, r.Draft, r.Trace}
LOCAL_FIELDS = {
    r.Server: {"version", "removed_at"},
    r.Ladder: {"edition"},
    r.Tier: {"vouched"},
    r.Match: {"night", "channel"},
}


@pytest.mark.parametrize("kind", r.RECORDS)
def test_a_record_is_archived_whole_or_exempt(kind):
    types = {field.name: field.type for field in fields(Archive)}
    parts = {r.Server: types["server"]}
    parts |= {record: get_args(types[name])[0] for name, record in SECTIONS.items()}
    assert (kind in parts) != (kind in ONLY_WAITS)
    if kind in parts:
        lasting = set(kind.__struct_fields__) - LOCAL_FIELDS.get(kind, set())
        assert set(parts[kind].__struct_fields__) == lasting
