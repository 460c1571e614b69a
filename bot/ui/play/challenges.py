"""The card of a challenge or call, which becomes its game's, and the buttons on it."""

from discord import ButtonStyle

from bot.pairing.dealing import FREE_FOR_ALL
from bot.services.core.app import UseCase
from bot.services.core.cards import Topic
from bot.services.core.context import Actor, Context
from bot.services.play import challenge_requests, challenge_views, challenges
from bot.services.play.challenge_requests import Posted
from bot.store.records import Challenge
from bot.ui.kit import cards
from bot.ui.kit.actions import action, button
from bot.ui.kit.call import Call, Host
from bot.ui.kit.cards import on_card
from bot.ui.kit.questions import Flow
from bot.ui.kit.reply import AMBER, GREEN, GREY, Reply
from bot.ui.kit.timers import on_timer
from bot.ui.play import challenge_cards, fixtures


async def _show(call: Call, result: Posted) -> None:
    await call.end_steps()
    challenge = result.challenge
    is_news = result.is_new or challenge.fixture is not None
    others = await call.read(challenge_views.to_ping, challenge) if is_news else []
    earlier = Topic(challenges.CARD, challenge.id)
    await cards.move(call, _topic(challenge), ping_users=others, in_place_of=earlier)


submit = Flow("challenge-answer", challenge_requests.AskForGame, _show)


def _topic(challenge: Challenge) -> Topic:
    if challenge.fixture:
        return fixtures.topic(challenge.fixture)
    return Topic(challenges.CARD, challenge.id)


@on_card(challenges.CARD)
def _card(ctx: Context, about: Topic) -> Reply:
    view = challenge_views.view(ctx, about.subject)
    challenge, number, title = view.challenge, about.subject, challenge_cards.title(view)
    if challenge.fixture:
        return cards.draw(ctx, _topic(challenge))
    if challenge.state != "open":
        return Reply(title, challenge_cards.closed_lines(view), colour=GREY)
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


@on_timer(challenges.LAPSE)
async def _lapse(host: Host, server: int, challenge: int) -> None:
    await host.app.write(Actor(server), challenges.lapse, challenge)


async def _tap(call: Call, number: int, use_case: UseCase[[int], Challenge]) -> None:
    challenge = await call.write(use_case, number)
    await cards.update(call, _topic(challenge))
    if challenge.fixture:  # an edit pings nobody, and the card may be far up the channel by now
        others = await call.read(challenge_views.to_ping, challenge)
        await cards.send(call, Topic(challenges.REMINDER, challenge.fixture), ping_users=others)


@on_card(challenges.REMINDER)
def _reminder(ctx: Context, about: Topic) -> Reply:
    if (card := challenge_views.unplayed_card(ctx, about.subject)) is None:
        return cards.SPENT
    link = cards.link(ctx.actor.server_id, card)
    line = f"**Your game is on.** Tap the result on [its card]({link})."
    return Reply(lines=[line], colour=GREEN)


@action("challenge-accept")
async def accept(call: Call, challenge: int) -> None:
    await _tap(call, challenge, challenges.accept)


@action("challenge-decline")
async def decline(call: Call, challenge: int) -> None:
    await _tap(call, challenge, challenges.decline)


@action("challenge-withdraw")
async def withdraw(call: Call, challenge: int) -> None:
    await _tap(call, challenge, challenges.withdraw)


@action("call-join")
async def join(call: Call, challenge: int) -> None:
    await _tap(call, challenge, challenges.join)


@action("call-leave")
async def leave(call: Call, challenge: int) -> None:
    await _tap(call, challenge, challenges.leave)


@action("call-deal")
async def deal(call: Call, challenge: int) -> None:
    await _tap(call, challenge, challenges.deal_now)
