"""The card of a challenge, call or own table, which becomes its game's, and the buttons on it."""

from functools import partial

from discord import ButtonStyle
from discord.ui import TextInput

from bot.ids import LadderId
from bot.pairing.dealing import FREE_FOR_ALL
from bot.services.core.app import UseCase
from bot.services.core.cards import TO_DELETE, Topic
from bot.services.core.context import Context
from bot.services.play import challenge_requests, challenges, matchmaking
from bot.services.play.fixtures import GAME_ON
from bot.services.play.showing import challenge_views, night_views
from bot.store.records import Challenge
from bot.text import MAX_NAME
from bot.ui.kit import access, actions, cards
from bot.ui.kit.actions import Handler, action, button, menu
from bot.ui.kit.call import Call
from bot.ui.kit.drawing import on_card
from bot.ui.kit.questions import Flow
from bot.ui.kit.reply import AMBER, GREEN, GREY, Control, Reply
from bot.ui.kit.timers import run_when_due
from bot.ui.play import challenge_cards, night_people


async def _show(call: Call, challenge: Challenge) -> None:
    await call.end_steps()
    await cards.reply(call)
    if challenge.night:
        await _ask_about_games(call, challenge.night)
    else:
        await access.warn(call, "Until then, its card changes only when someone taps it.")


async def _ask_about_games(call: Call, night: int) -> None:
    await night_people.ask_about_games(call, await call.read(night_views.my_games, night))


submit = Flow("challenge-answer", challenge_requests.AskForGame, _show)
_open_table = Flow("table-answer", challenge_requests.OpenTable, _show)


@on_card(challenges.CARD)
def _card(ctx: Context, about: Topic) -> Reply | Topic:
    view = challenge_views.view(ctx, about.subject)
    challenge = view.challenge
    number = about.subject
    title = challenge_cards.title(view)
    if challenge.fixture:
        return challenges.topic(challenge)
    if challenge.state != "open":
        return Reply(title, challenge_cards.closed_lines(view), colour=GREY)
    if challenge.night:
        footer = "Scores or a co-operative play: /report scores or /report coop fills this table."
        rows = _table_rows(challenge, challenge.night)
        return Reply(title, challenge_cards.table_lines(view), footer, rows=rows)
    if challenge.awaited:
        row = [
            button("Accept", accept.id(number), ButtonStyle.success),
            button("Decline", decline.id(number)),
            button("Withdraw", withdraw.id(number)),
        ]
        return Reply(title, challenge_cards.invitation_lines(view), colour=AMBER, rows=[row])
    row = [button("Join", join.id(number), ButtonStyle.success), button("Leave", leave.id(number))]
    if challenge.team_size == FREE_FOR_ALL:
        can_deal = challenges.can_deal(challenge)
        row.append(button("Deal", deal.id(number), ButtonStyle.primary, enabled=can_deal))
    return Reply(title, challenge_cards.call_lines(view), colour=AMBER, rows=[row])


def _table_rows(table: Challenge, night: int) -> list[list[Control]]:
    seats = [
        button("Sit here", join.id(table.id), ButtonStyle.success),
        button("Get up", leave.id(table.id)),
        button("Add a guest", night_people.ask_at_table.id(night, table.id)),
    ]
    play = [button("Start", deal.id(table.id), ButtonStyle.primary, challenges.can_deal(table))]
    if challenges.can_deal(table, in_teams=True):
        play.append(button("Start in two teams", deal_teams.id(table.id)))
    return [seats, [*play, button("Close", withdraw.id(table.id))]]


run_when_due(challenges.LAPSE, challenges.lapse)
run_when_due(matchmaking.RETRY, matchmaking.retry)


def _tap(use_case: UseCase[[int], Challenge]) -> Handler[[int]]:
    async def handle(call: Call, number: int) -> None:
        challenge = await call.write(challenge_requests.tap, use_case, number)
        await cards.update(call, challenges.topic(challenge))
        await cards.reply(call)
        if challenge.night and use_case is challenges.join:
            await _ask_about_games(call, challenge.night)

    return handle


@on_card(GAME_ON)
def _reminder(ctx: Context, about: Topic) -> Reply | Topic:
    card = challenge_views.unplayed_card(ctx, about.subject)
    if card is None:
        return TO_DELETE
    link = cards.link(ctx.actor.server_id, card)
    line = f"**Your game is on.** Tap the result on [its card]({link})."
    return Reply(lines=[line], colour=GREEN)


accept = action("challenge-accept")(_tap(challenges.accept))
decline = action("challenge-decline")(_tap(challenges.decline))
withdraw = action("challenge-withdraw")(_tap(challenges.withdraw))
join = action("call-join")(_tap(challenges.join))
leave = action("call-leave")(_tap(challenges.leave))
deal = action("call-deal")(_tap(challenges.deal_now))
deal_teams = action("call-deal-teams")(_tap(partial(challenges.deal_now, in_teams=True)))


@action("table-pick")
async def sit_from_panel(call: Call) -> None:
    await _show(call, await call.write(challenge_requests.sit_down, actions.number(call)))


@action("table-ask")
async def ask_for_table(call: Call, night: int) -> None:
    call.stop_deferring()
    fields: dict[str, Control] = {}
    games = [(game.name, game.id) for game in await call.read(night_views.games_on_offer, night)]
    if games:
        fields["Game"] = menu("Pick", "ladder", games, optional=True)
    typed: Control = TextInput(custom_id="typed", required=False, max_length=MAX_NAME)
    fields["Or type another" if games else "Game"] = typed
    await actions.open_pop_up(call, "A table with its own game", open_table.id(night), fields)


@action("table-open")
async def open_table(call: Call, night: int) -> None:
    picked = next(map(LadderId, actions.numbers(call, "ladder")), None)
    request = challenge_requests.OpenTable(night, picked, actions.text(call, "typed"))
    await _open_table(call, request)
