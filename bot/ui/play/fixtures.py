"""A fixture's card, which becomes its result, and the buttons on it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from discord import ButtonStyle
from discord.utils import snowflake_time

from bot.errors import Outdated
from bot.ids import DiscordId, MatchId
from bot.services.core import cards as posted
from bot.services.core.app import UseCase
from bot.services.core.cards import Topic
from bot.services.core.context import Actor, Context
from bot.services.play import fixture_views, fixtures, results
from bot.services.play.fixture_views import FixtureView
from bot.services.play.results import AskIfEcho
from bot.services.recording.entering import Recorded
from bot.services.views import series
from bot.services.views.matches import MatchView
from bot.text import shorten
from bot.ui.kit import cards
from bot.ui.kit.actions import action, button, in_rows
from bot.ui.kit.call import Call, Host
from bot.ui.kit.cards import on_card
from bot.ui.kit.reply import GREY, Control, Reply, notice
from bot.ui.kit.timers import on_timer
from bot.ui.play import fixture_cards
from bot.ui.recording import matches, picker, series_cards
from bot.ui.reporting import reports

Buttons = Callable[[FixtureView], list[Control]]

_DRAW = -1
_IN_SIGHT = 3600  # seconds for which a game's players still watch its card
_ORIGIN_BUTTONS: dict[str, Buttons] = {}


def origin_buttons(origin: str) -> Callable[[Buttons], Buttons]:
    """Gives an origin's cards a button of its own, in any state."""
    return partial(_ORIGIN_BUTTONS.setdefault, origin)


def topic(fixture: int) -> Topic:
    return Topic(fixtures.CARD, fixture)


async def show(call: Call, fixture: int) -> None:
    """Reply with its card, which takes the place of any that it has further up."""
    await cards.move(call, topic(fixture))


@on_card(fixtures.CARD)
def _card(ctx: Context, about: Topic) -> Reply:
    view = fixture_views.view(ctx, about.subject)
    state, games = view.fixture.state, view.progress.games
    own_buttons = _ORIGIN_BUTTONS.get(view.fixture.origin)
    own = own_buttons(view) if own_buttons else []
    if state in ("reported", "settled"):
        result = _result(ctx, view)
        return replace(
            result,
            footer=" · ".join(filter(None, [view.caption, result.footer])),
            rows=_with_buttons(result, own),
        )
    title = fixture_cards.title(view)
    latest = series.of_games(ctx, games).lead if games else None
    latest_row = matches.buttons(latest) if latest else []
    if state == "off":
        return Reply(title, fixture_cards.off_lines(view), colour=GREY, rows=[latest_row, own])
    return Reply(title, fixture_cards.open_lines(view, latest), rows=_rows(view, own, latest_row))


def _result(ctx: Context, view: FixtureView) -> Reply:
    games = view.progress.games
    if view.fixture.best_of == 1:
        return matches.draw(ctx, games[-1].number)
    seen = series.of_games(ctx, games)
    card = series_cards.card(seen, [matches.result_buttons(ctx, seen.lead)])
    title = f"Best of {view.fixture.best_of} · {view.ladder}"
    return replace(card, title=title, lines=[*card.lines, fixture_cards.which_matches(seen)])


def _with_buttons(card: Reply, more: list[Control]) -> list[list[Control]]:
    return in_rows([*(control for row in card.rows for control in row), *more])


def _rows(view: FixtureView, own: list[Control], latest: list[Control]) -> list[list[Control]]:
    number, played = view.fixture.id, len(view.progress.games)
    others = [button("Call off", call_off.id(number)), *own] if view.can_be_called_off else own
    if len(view.order.entrants) == 2:
        wins = [
            button(f"{shorten(name, 40)} won", won.id(number, played, n), ButtonStyle.primary)
            for n, name in enumerate(view.order.entrants)
        ]
        return [[*wins, button("Draw", won.id(number, played, _DRAW))], latest, others]
    id_of = partial(place.id, number, played, view.order.stamp)
    steps = [*picker.step_buttons(view.order, id_of), picker.back_button(view.order, id_of)]
    names = picker.name_rows(view.order, id_of)
    if len(names) > 2:  # a message has five rows
        return [*names, [*steps, *others]]
    return [*names, steps, latest, others]


@on_timer(fixtures.POST)
async def _post(host: Host, server: int, fixture: int) -> None:
    if due := await host.app.read(Actor(server), fixture_views.announcement, fixture):
        await cards.post(
            host, server, due.channel, topic(fixture), ping_users=due.players, nonce=due.nonce
        )


async def _announce_typed(call: Call, view: MatchView, others: list[DiscordId]) -> bool:
    """A fixture's card becomes the result that was typed. One that is out of sight moves here."""
    if (fixture := view.match.fixture) is None:
        return False
    in_sight = [
        card
        for card in await call.read(posted.of, fixtures.CARD, fixture)
        if card.channel == call.interaction.channel_id
        and call.app.now < snowflake_time(card.message).timestamp() + _IN_SIGHT
    ]
    if in_sight:
        caption = (await call.read(fixture_views.view, fixture)).caption
        link = cards.link(call.actor.server_id, in_sight[0])
        await call.send(fixture_cards.filled(view, caption, link))
        await matches.remind_to_confirm(call, view.match.number)
    else:
        await cards.move(call, topic(fixture), ping_users=others)
    await cards.redraw_now(call)
    return True


matches.ANNOUNCERS.append(_announce_typed)


@on_timer(fixtures.LAPSE)
async def _lapse(host: Host, server: int, fixture: int) -> None:
    await host.app.write(Actor(server), fixtures.lapse, fixture)


async def _tap(
    call: Call, fixture: int, use_case: UseCase[..., Recorded | AskIfEcho | None], *args: object
) -> None:
    try:
        result = await call.write(use_case, fixture, *args)
    except Outdated:
        await cards.update(call, topic(fixture))  # it was behind
        raise
    if isinstance(result, AskIfEcho):
        same, new = same_game.id(result.draft, result.twin.number), new_game.id(result.draft)
        await call.send(reports.same_or_rematch(result.twin, same, new))
        return
    await cards.update(call, topic(fixture))
    if result:
        await matches.remind_to_confirm(call, result.number)


@action("game-won")
async def won(call: Call, fixture: int, games_before: int, side: int) -> None:
    await _tap(call, fixture, results.tap_winner, games_before, None if side == _DRAW else side)


@action("game-place")
async def place(call: Call, fixture: int, games_before: int, stamp: int, tap: int) -> None:
    await _tap(call, fixture, results.tap_order, games_before, stamp, tap)


@action("game-off")
async def call_off(call: Call, fixture: int) -> None:
    await _tap(call, fixture, fixtures.call_off)


@action("game-off-asked")
async def call_off_from_afar(call: Call, fixture: int) -> None:
    """For a button on a private message."""
    await call.write(fixtures.call_off, fixture)
    await _answer(call, "That game is called off.")


@action("game-new")
async def new_game(call: Call, draft: int) -> None:
    recorded = await call.write(results.as_new_game, draft)
    await _answer(call, f"That is match {recorded.number}.")
    await matches.remind_to_confirm(call, recorded.number)


@action("game-same")
async def same_game(call: Call, draft: int, match: MatchId) -> None:
    confirmed = await call.write(results.as_same_game, draft, match)
    outcome = f"That confirms match {match}." if confirmed else f"Left as match {match}."
    await _answer(call, f"{outcome} Nothing was added.")


async def _answer(call: Call, text: str) -> None:
    await call.update(notice(text))
    await cards.redraw_now(call)
