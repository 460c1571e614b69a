"""A ladder's picks on a card, and the form that renames one."""

import discord

from bot.ids import LadderId, PlayerId
from bot.services.admin import pick_names
from bot.services.core.paging import turn_to
from bot.services.views import pick_records
from bot.services.views.pick_records import PickRecord
from bot.store.ratings import Position
from bot.text import MAX_NAME
from bot.ui.kit import actions
from bot.ui.kit.actions import action, button, pager
from bot.ui.kit.call import Call
from bot.ui.kit.reply import Control, Reply, bold
from bot.ui.ladders.previews import propose
from bot.wording import picks as words

PER_PAGE = 10


def lines(records: list[PickRecord]) -> list[str]:
    is_rated = any(record.verdict != "unrated" for record in records)
    found = [f"**Picks:** {words.KEY}" if is_rated else "**Picks**"]
    for verdict in dict.fromkeys(record.verdict for record in records):
        found.append(f"*{words.VERDICTS[verdict]}*")
        for record in records:
            if record.verdict == verdict:
                found.append(f"{bold(record.name)} {words.record(record)}")
    return found


def buttons(
    ladder: LadderId, player: PlayerId | None, start: Position, end: Position, picks: int
) -> list[Control]:
    row = []
    if picks > PER_PAGE:
        first_page = turn.id(ladder, player or PlayerId(0), *start, *end, 0)
        row.append(button(f"All {picks:,} picks", first_page))
    return [*row, button("Rename or join picks", ask.id(ladder))]


@action("picks-page")
async def turn(
    call: Call,
    ladder: LadderId,
    player: PlayerId,
    start: int,
    first: int,
    end: int,
    last: int,
    page: int,
) -> None:
    records = await call.read(
        pick_records.of, ladder, player or None, ((start, first), (end, last))
    )
    page, pages = turn_to(page, len(records), PER_PAGE)
    row = pager(page, pages, lambda to: turn.id(ladder, player, start, first, end, last, to))
    shown = lines(records[page * PER_PAGE :][:PER_PAGE]) if records else ["There are no picks now."]
    footer = f"Page {page + 1} of {pages} · the best first"
    await call.step(Reply("", shown, footer, rows=[row], private=True))


@action("pick-name-ask")
async def ask(call: Call, ladder: LadderId) -> None:
    call.stop_deferring()
    await call.read(pick_names.require_rights)
    fields: dict[str, Control] = {
        label: discord.ui.TextInput(custom_id=key, max_length=MAX_NAME)
        for key, label in (("old", "The pick"), ("name", "Its new name, or the pick that it joins"))
    }
    await actions.open_pop_up(call, "Rename or join picks", rename.id(ladder), fields)


@action("pick-name")
async def rename(call: Call, ladder: LadderId) -> None:
    old, name = actions.text(call, "old"), actions.text(call, "name")
    await propose(call, pick_names.RenamePick(ladder, old, name))
