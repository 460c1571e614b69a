"""A fixture's card, which becomes its result, and the buttons on it."""

from functools import partial

from discord import ButtonStyle

from bot.ids import MatchId
from bot.services.core.cards import Topic
from bot.services.core.context import Context
from bot.services.play import fixtures, nights, results, taking_back
from bot.services.play.results import Tapped
from bot.services.play.showing import fixture_views
from bot.services.play.showing.fixture_views import FixtureView
from bot.services.play.swaps import SWAPPABLE
from bot.services.views import matches as match_views
from bot.store.records import NIGHT_KINDS, Card
from bot.ui.kit import cards
from bot.ui.kit.actions import action, button, in_rows
from bot.ui.kit.call import Call
from bot.ui.kit.drawing import on_card
from bot.ui.kit.questions import Flow
from bot.ui.kit.reply import GREY, Control, Reply
from bot.ui.kit.timers import run_when_due
from bot.ui.play import fixture_cards, swaps
from bot.ui.recording import match_cards, matches, picker

_DRAW = -1


async def show(call: Call, fixture: int) -> None:
    """Reply with its card, which takes the place of any that it has further up."""
    await cards.move(call, fixtures.topic(fixture))


@on_card(fixtures.CARD)
def _card(ctx: Context, about: Topic) -> Reply:
    view = fixture_views.view(ctx, about.subject)
    fixture = view.fixture
    played = view.played
    night_buttons = []
    if fixture.kind in NIGHT_KINDS:
        label = "Join or leave" if fixture.state == "open" else "Next games"
        night_buttons = [button(label, show_panel.id(fixture.owner))]
    if played and fixture.state in ("reported", "settled"):
        is_last_tap_fresh = played.match.earlier_reports and played.is_with_its_players
        mending = [_take_back_button(view)] if is_last_tap_fresh else []
        rows = matches.result_rows(ctx, played, *mending, *night_buttons)
        return fixture_cards.result(view, match_cards.card(played, rows))
    title = fixture_cards.title(view)
    if fixture.state == "off":
        match_buttons = matches.buttons(played) if played else []
        rows = in_rows([*match_buttons, *night_buttons])
        return Reply(title, fixture_cards.off_lines(view), colour=GREY, rows=rows)
    mending = []
    if played:  # Undo is for a whole series, and a slip is in its last game.
        mending = [_take_back_button(view), *matches.buttons(played, with_undo=False)]
    rows = _rows(view, night_buttons, mending)
    return Reply(title, fixture_cards.open_lines(view), rows=rows, is_awaited=True)


def _take_back_button(view: FixtureView) -> Control:
    last = view.games_before
    return button(f"Take back game {last}", take_back.id(view.fixture.id, last))


def _rows(
    view: FixtureView, night_buttons: list[Control], mending: list[Control]
) -> list[list[Control]]:
    number, played = view.fixture.id, view.games_before
    others = night_buttons
    if view.fixture.kind in SWAPPABLE and not played:
        others = [button("Swap a player", swaps.ask.id(number)), *others]
    if view.fixture.kind != "tournament":
        others = [button("Call off", call_off.id(number)), *others]
    if len(view.order.entrants) == 2:
        wins = [
            button(f"{name} won", won.id(number, played, side), ButtonStyle.primary)
            for side, name in enumerate(picker.labels(view.order))
        ]
        return [[*wins, button("Draw", won.id(number, played, _DRAW))], *in_rows(mending), others]
    id_of = partial(place.id, number, played, view.order.stamp)
    steps = [*picker.step_buttons(view.order, id_of), picker.back_button(view.order, id_of)]
    names = picker.name_rows(view.order, id_of)
    if len(names) > 2:  # A message has five rows.
        return [*names, *in_rows([*steps, *others])][:5]
    return [*names, steps, mending[:5], others]


async def point_to(call: Call, card: Card, match: MatchId) -> None:
    """Answer a typed report whose result goes on a card further up."""
    game = await call.read(fixture_views.view, card.subject)
    report = await call.read(match_views.view, match)
    await call.send(fixture_cards.filled(game, report, cards.link(call.actor.server_id, card)))


run_when_due(fixtures.LAPSE, fixtures.lapse)


async def _show_tap(call: Call, tapped: Tapped) -> None:
    result = tapped.result
    await cards.show_change(
        call, fixtures.topic(tapped.fixture), matches.outcome(result) if result else ""
    )
    await cards.reply(call)


_tap = Flow("game-answer", results.Tap, _show_tap)


@action("game-won")
async def won(call: Call, fixture: int, games_before: int, side: int) -> None:
    await _tap(call, results.TapWinner(fixture, games_before, None if side == _DRAW else side))


@action("game-place")
async def place(call: Call, fixture: int, games_before: int, stamp: int, tap: int) -> None:
    await _tap(call, results.TapPlace(fixture, games_before, stamp, tap))


@action("game-back")
async def take_back(call: Call, fixture: int, games_before: int) -> None:
    await call.write(taking_back.last_game, fixture, games_before)
    await cards.update(call, fixtures.topic(fixture))
    await cards.reply(call)


@action("game-off")
async def call_off(call: Call, fixture: int) -> None:
    await call.write(fixtures.call_off, fixture)
    await cards.show_change(call, fixtures.topic(fixture), "That game is called off.")


@action("night-repost")
async def show_panel(call: Call, night: int) -> None:
    await cards.move(call, Topic(nights.CARD, (await call.read(nights.find, night)).id))


@action("game-card")
async def bring_down(call: Call, fixture: int) -> None:
    await show(call, fixture)
