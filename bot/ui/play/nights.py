"""A game night's panel, and what its buttons do."""

from discord import ButtonStyle

from bot.ids import LadderId
from bot.pairing.dealing import MAX_TABLES
from bot.services.core.cards import Topic
from bot.services.core.context import Context
from bot.services.play import attendance, kinds, night_games, nights
from bot.services.play.showing import night_views, recaps
from bot.services.recording import posted
from bot.text import count
from bot.ui.kit import access, actions, cards
from bot.ui.kit.actions import action, button, menu
from bot.ui.kit.call import Call
from bot.ui.kit.drawing import on_card
from bot.ui.kit.questions import Flow
from bot.ui.kit.reply import Reply
from bot.ui.kit.timers import run_when_due
from bot.ui.play import challenges, fixtures, night_cards, night_people
from bot.ui.play.night_people import change

_CARD_MENU = "Bring down a game's card"


@on_card(nights.CARD)
def _panel(ctx: Context, topic: Topic) -> Reply:
    night = topic.subject
    panel = night_views.panel(ctx, night)
    if panel is None:
        return night_cards.ENDED
    people = [
        button("Join", join.id(night), ButtonStyle.success),
        button("Leave", leave.id(night)),
        button("Add a guest", night_people.ask.id(night)),
    ]
    games = [
        button("Set-up", ask_set_up.id(night)),
        button("Own table", challenges.ask_for_table.id(night)),
    ]
    if panel.can_deal:
        games.append(button("Deal", deal.id(night), ButtonStyle.primary))
    rows = [people, games]
    if panel.open_games:
        labels = kinds.told_apart([night_cards.game_line(game) for game in panel.open_games])
        options = list(zip(labels, [game.fixture.id for game in panel.open_games], strict=True))
        rows.append([menu(_CARD_MENU, show_game.id(), options[:25])])
    if panel.gatherings:
        tables = [
            (night_cards.gathering_line(table), table.challenge.id) for table in panel.gatherings
        ]
        rows.append([menu("Sit at a table", challenges.sit_from_panel.id(), tables)])
    lines, footer = night_cards.panel_lines(panel), night_cards.panel_footer(panel)
    return Reply(" · ".join(filter(None, ["Game night", panel.ladder])), lines, footer, rows=rows)


async def _open(call: Call, night: int) -> None:
    await call.end_steps()
    await cards.reply(call)
    await access.warn(
        call, f"Until then I can't post the games, so use “{_CARD_MENU}” on the panel."
    )


start = Flow("night-answer", nights.NightPlan, _open)


async def post_panel(call: Call, number: int | None) -> None:
    """Put the panel at the foot of the channel, in place of the one further up."""
    night = await call.read(nights.find, number)
    await cards.move(call, Topic(nights.CARD, night.id))


@on_card(posted.RECAP)
def _recap(ctx: Context, topic: Topic) -> Reply:
    return night_cards.recap(recaps.recap(ctx, topic.subject))


run_when_due(nights.IDLE, nights.end_if_idle)


@action("night-join")
async def join(call: Call, night: int) -> None:
    await change(call, night, attendance.join)


@action("night-leave")
async def leave(call: Call, night: int) -> None:
    await night_people.ask_about_games(call, await change(call, night, attendance.leave))


@action("night-deal")
async def deal(call: Call, night: int) -> None:
    await change(call, night, night_games.deal_now)


@action("night-game")
async def show_game(call: Call) -> None:
    await fixtures.show(call, actions.number(call))


@action("night-ask-set-up")
async def ask_set_up(call: Call, night: int) -> None:
    call.stop_deferring()
    choices = await call.read(night_views.choices, night)
    formats = [(label, size) for size, label in night_cards.FORMATS.items()]
    tables = [(count(number, "table"), number) for number in range(1, MAX_TABLES + 1)]
    ladders = [(ladder.name, ladder.id) for ladder in choices.ladders]
    fields = {
        "Format": menu("Format", "format", formats, [choices.night.team_size]),
        "Tables": menu("Tables", "tables", tables, [choices.night.tables]),
    }
    if ladders:
        fields["Game"] = menu("Game", "ladder", ladders, [choices.night.ladder], optional=True)
    await actions.open_pop_up(call, "Set up the night", set_up.id(night), fields)


@action("night-set-up")
async def set_up(call: Call, night: int) -> None:
    team_size, tables = actions.number(call, "format"), actions.number(call, "tables")
    ladder = next(map(LadderId, actions.numbers(call, "ladder")), None)
    at_play = await change(call, night, night_games.set_up, team_size, tables, ladder)
    await night_people.ask_about_games(call, at_play, "That holds from the next deal.")
