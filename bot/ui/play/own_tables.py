"""The card on which people gather for a game of their own choice at a night."""

import discord
from discord import ButtonStyle

from bot.ids import LadderId
from bot.services.core.cards import Topic
from bot.services.core.context import Context
from bot.services.play import night_views, nights, own_tables
from bot.services.play.own_tables import FEWEST_FOR_TEAMS, Seated
from bot.text import MAX_NAME, listing
from bot.ui.kit import actions, cards
from bot.ui.kit.actions import action, button, menu
from bot.ui.kit.call import Call
from bot.ui.kit.cards import on_card
from bot.ui.kit.questions import Flow
from bot.ui.kit.reply import GREY, Control, Reply, bold
from bot.ui.play import fixtures, night_people
from bot.ui.play.night_people import change_table

_GONE = Reply(lines=["This table has started or broken up."], colour=GREY)


@on_card(nights.TABLE_CARD)
def _card(ctx: Context, topic: Topic) -> Reply:
    about = (topic.subject, topic.part)
    if (table := night_views.gathering(ctx, *about)) is None:
        return _GONE
    seats = [
        button("Sit here", sit.id(*about), ButtonStyle.success),
        button("Get up", get_up.id(*about)),
        button("Add a guest", night_people.ask_at_table.id(*about)),
    ]
    play = [button("Start", start.id(*about, False), ButtonStyle.primary, len(table.names) > 1)]
    if len(table.names) >= FEWEST_FOR_TEAMS:
        play.append(button("Start in two teams", start.id(*about, True)))
    lines = [
        bold(listing(table.names, 20)),
        "Sit here to play. Press Start when everyone has a seat.",
    ]
    footer = "Scores or a co-operative play: /report scores or /report coop fills this table."
    rows = [seats, [*play, button("Close", close.id(*about))]]
    return Reply(f"{table.label} · {table.ladder}", lines, footer, rows=rows)


async def sit_from_panel(call: Call, night: int, table: int) -> None:
    """It also brings the table's card down."""
    left_behind = await night_people.change(call, night, own_tables.sit, table)
    await _announce(call, Seated(night, table, left_behind))


@action("table-ask")
async def ask(call: Call, night: int) -> None:
    call.stop_deferring()
    offered = await call.read(night_views.games_on_offer, night)
    games = menu("Pick", "ladder", [(ladder.name, ladder.id) for ladder in offered], optional=True)
    fields: dict[str, Control] = {
        "Game": games,
        "Or type another": discord.ui.TextInput(
            custom_id="typed", required=False, max_length=MAX_NAME
        ),
    }
    await actions.open_form(call, "A table with its own game", open_table.id(night), fields)


@action("table-open")
async def open_table(call: Call, night: int) -> None:
    picked = next(map(LadderId, actions.numbers(call, "ladder")), None)
    await _open(call, own_tables.Opening(night, picked, actions.text(call, "typed")))


async def _announce(call: Call, seated: Seated) -> None:
    await call.end_steps("Your table is open.")
    await cards.move(call, Topic(nights.TABLE_CARD, seated.night, seated.table))
    await night_people.ask_about_games(call, seated.left_behind)
    await cards.redraw_now(call)


_open = Flow("table-answer", own_tables.Opening, _announce)


@action("table-sit")
async def sit(call: Call, night: int, table: int) -> None:
    await night_people.ask_about_games(call, await change_table(call, night, table, own_tables.sit))


@action("table-get-up")
async def get_up(call: Call, night: int, table: int) -> None:
    await change_table(call, night, table, own_tables.get_up)


@action("table-close")
async def close(call: Call, night: int, table: int) -> None:
    await change_table(call, night, table, own_tables.close)


@action("table-start")
async def start(call: Call, night: int, table: int, in_teams: int) -> None:
    fixture = await call.write(own_tables.start, night, table, bool(in_teams))
    await cards.update(call, fixtures.topic(fixture.id))
    await cards.redraw_now(call)
