"""The lines and buttons with which a finishing order is tapped in."""

from collections.abc import Callable

from discord import ButtonStyle

from bot.services.recording import finishing
from bot.services.recording.finishing import BACK, REST_AS_TEAM, REST_LOST, TEAMMATE, TIE, Order
from bot.text import ordinal, shorten
from bot.ui.kit.actions import button, in_rows, menu
from bot.ui.kit.reply import Control, escape

MOST_BUTTONS = 20  # four rows, which leaves one for the rest
_LABELS = {
    TIE: "Tie with the last",
    TEAMMATE: "Teammate of the last",
    REST_LOST: "The rest lost",
    REST_AS_TEAM: "The rest lost, as a team",
}


def lines(order: Order) -> list[str]:
    placed = [
        f"`{ordinal(place)}` {escape(' + '.join(order.entrants[n] for n in team))}"
        for place, team in finishing.numbered(order.places)
    ]
    return [f"**{_question(order)}**", *placed]


def name_rows(order: Order, id_of: Callable[[int], str]) -> list[list[Control]]:
    """Names that are placed keep their buttons, so that none moves under a thumb."""
    names = [
        button(shorten(name, 30), id_of(n), ButtonStyle.primary, order.allows(n))
        for n, name in enumerate(order.entrants)
    ]
    return in_rows(names)


def name_menus(order: Order, id_of: Callable[[int], str]) -> list[list[Control]]:
    """For more entrants than there are buttons. The value of a choice is the tap."""
    options = [(order.entrants[n], n) for n in order.left]
    return [
        [menu(f"{options[start][0]}, …", id_of(start), options[start : start + 25])]
        for start in range(0, len(options), 25)
    ]


def step_buttons(order: Order, id_of: Callable[[int], str]) -> list[Control]:
    steps = list(_LABELS) if order.has_teams else [TIE, REST_LOST]
    return [button(_LABELS[step], id_of(step), enabled=order.allows(step)) for step in steps]


def back_button(order: Order, id_of: Callable[[int], str]) -> Control:
    return button("Back", id_of(BACK), enabled=order.allows(BACK))


def _question(order: Order) -> str:
    if not order.taps:
        return "Who won? Tap the names in finishing order."
    if order.link is None:
        return "Who came next?"
    last = escape(order.entrants[order.taps[-2]])
    return f"Who tied with {last}?" if order.link == TIE else f"Who played with {last}?"
