"""Checks that hold for every kind of record, so that a new one can't miss them."""

import json
from typing import get_args, get_type_hints

import pytest
from msgspec import Struct
from msgspec.structs import fields

from bot.formats.archive import Archive
from bot.ids import LadderId, PlayerId
from bot.services.admin.personal_data import privacy
from bot.services.core.context import Actor, Member
from bot.services.people import personal
from bot.services.people.personal import Personal
from bot.services.transfer.archives.archive import EXEMPT, EXEMPT_FIELDS, SECTIONS
from bot.store import records as r
from bot.ui.kit.drawing import on_card
from bot.ui.kit.timers import on_timer


@pytest.mark.parametrize("kind", r.RECORDS)
def test_a_record_is_archived_whole_or_exempt(kind):
    types = {field.name: field.type for field in fields(Archive)}
    parts = {r.Server: types["server"]}
    parts |= {record: get_args(types[name])[0] for name, record in SECTIONS.items()}
    assert (kind in parts) != (kind in EXEMPT)
    if kind in parts:
        lasting = set(kind.__struct_fields__) - set(EXEMPT_FIELDS.get(kind, ()))
        of_older_versions = {r.Ladder: {"best"}, r.Match: {"series"}}.get(kind, set())
        assert set(parts[kind].__struct_fields__) == lasting | of_older_versions


def holds(annotation, wanted):
    if isinstance(annotation, type) and issubclass(annotation, Struct):
        return any(holds(it, wanted) for it in get_type_hints(annotation).values())
    return annotation is wanted or any(holds(it, wanted) for it in get_args(annotation))


@pytest.mark.parametrize(
    ("id_type", "method", "plain"),
    [
        (PlayerId, "player_ids", {"player", "author"}),
        (LadderId, "ladder_ids", {"ladder", "merged_from"}),
    ],
)
def test_a_record_says_what_it_refers_to(id_type, method, plain):
    # An import's undo looks into these itself.
    for kind in set(r.RECORDS) - {r.Server, r.Ladder, r.Import, r.Match}:
        referring = {field.name for field in fields(kind) if holds(field.type, id_type)}
        assert referring <= plain or method in vars(kind), kind


async def test_every_table_is_a_cache_or_has_a_kind_of_record(club):
    tables = {name for (name,) in club.sql("SELECT name FROM sqlite_schema WHERE type = 'table'")}
    assert tables - {"steps", "standings"} == {kind.table for kind in r.RECORDS}


def test_every_kind_of_record_is_handled_by_privacy():
    assert set(privacy.HANDLING) == set(r.RECORDS)


@pytest.fixture
async def zoe(club):
    """A member who is in every personal kind of record. A new kind adds its steps here."""
    zoe = club.member("Zoltana", club.managers)
    await club.beat(zoe, club.ben)
    await forget(club, zoe)  # for a trace
    await club.beat(zoe, club.ben, score="Zoltana by a mile")
    edit = await club.run(zoe, "match edit", id=2, result="swap", score=f"sorry {zoe.mention}")
    await club.press(zoe, edit, "Apply")
    await club.run(zoe, "report win", opponent=club.cy, against="Zoltana's deck")
    form = await club.press(zoe, await club.run(zoe, "stats"), "Rename or join picks")
    await club.press(zoe, await club.fill(zoe, form, old="Zoltana's deck", name="Elves"), "Apply")
    await club.seed(Zoltana=1700)
    preview = await club.run(zoe, "import", file=("zoltana.csv", b"Winner,Loser\nPat,Sam\n"))
    await club.press(zoe, preview, "Apply")
    role = club.guild.create_role("Gold")
    await club.env.settle()
    club.arrange_roles(role, club.managers)
    await club.run(club.ada, "tier set", name="Gold", rating=1600, role=role)
    await club.wait(60)
    panel = await club.run(zoe, "night start")
    for member in (zoe, club.ben):
        await club.press(member, panel, "Join")
    await club.run(zoe, "tournament create", name="Cup", format="knockout", players="me, Pat")
    await club.run(zoe, "report form")
    await club.run(zoe, "challenge", opponent=club.ben)
    await club.run(club.ada, "player block", member=zoe)
    return zoe


async def forget(club, member):
    await club.press(member, await club.run(member, "privacy forget"), "Forget me")
    await club.wait(60)


async def exported(club, member):
    return json.loads(await (await club.run(member, "privacy export")).file("my-data.json"))


async def test_every_personal_kind_is_in_its_members_export_and_no_one_elses(club, zoe):
    def sections(ctx):
        subject = personal.subject(ctx)
        handled = privacy.HANDLING.items()
        return {kind: it.export(ctx, subject) for kind, it in handled if isinstance(it, Personal)}

    app = club.simulation.bot.app
    own = await app.read(Actor(club.guild.id, Member(zoe.id, zoe.name)), sections)
    assert [kind for kind, found in own.items() if not any(found.values())] == []
    names = [name for found in own.values() for name in found]
    assert list(await exported(club, zoe)) == ["discord_id", *names]
    assert [name for name, it in (await exported(club, club.eve)).items() if it] == ["discord_id"]


async def test_forgetting_leaves_no_name_or_id_in_any_table_but_the_blocks(club, zoe):
    def tables_naming_her():
        rows = {kind: repr(club.sql(f"SELECT * FROM {kind.table}")).lower() for kind in r.RECORDS}
        return {kind for kind, text in rows.items() if "zoltana" in text or str(zoe.id) in text}

    before = tables_naming_her()
    assert before >= {r.Player, r.Match, r.Note, r.Import, r.Grant, r.Draft, r.Block}
    assert all(isinstance(privacy.HANDLING[kind], Personal) for kind in before)
    await forget(club, zoe)
    assert tables_naming_her() == {r.Block}


async def test_a_forgotten_member_is_dealt_no_more_games(club):
    panel = await club.run(club.ben, "night start")
    await club.press(club.cy, panel, "Join")
    await forget(club, club.cy)
    for member in (club.dot, club.eve):
        await club.press(member, panel, "Join")
    assert "Dot" in club.now_shows(panel) and "Former player" not in club.now_shows(panel)


@pytest.mark.parametrize("register", [on_card, on_timer])
async def test_a_second_handler_of_one_kind_is_an_error(club, register):
    with pytest.raises(ValueError, match="Two"):
        register(next(iter(register)))(print)
