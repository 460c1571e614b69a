"""The lines and buttons with which a finishing order is tapped in."""

from collections.abc import Callable
from os.path import commonprefix

from discord import ButtonStyle

from bot.services.recording import finishing
from bot.services.recording.finishing import (
    BACK,
    DRAW,
    REST_AS_TEAM,
    REST_LOST,
    TEAMMATE,
    TIE,
    Order,
)
from bot.text import ordinal, shorten
from bot.ui.kit.actions import button, in_rows, menu
from bot.ui.kit.reply import Control, escape

_WIDTH = 30
_LABELS = {
    DRAW: "Draw",
    TIE: "Tie with the last",
    TEAMMATE: "Teammate of the last",
    REST_LOST: "The rest lost",
    REST_AS_TEAM: "The rest lost, as a team",
}


def lines(order: Order) -> list[str]:
    placed = []
    for place, team in finishing.numbered(order.places):
        names = " + ".join(order.entrants[entrant] for entrant in team)
        placed.append(f"`{ordinal(place)}` {escape(names)}")
    return [f"**{_question(order)}**", *placed]


def who_is_who(order: Order) -> list[str]:
    return [f"{escape(name)} is <@{account}>." for name, account in order.alike]


def labels(order: Order) -> list[str]:
    """Cut the entrants' names to fit a phone.

    Where the cut would make two alike, their common start is left out instead.
    """
    cut = [shorten(name, _WIDTH) for name in order.entrants]
    found = []
    for name, label in zip(order.entrants, cut, strict=True):
        alike = [
            other
            for other, other_label in zip(order.entrants, cut, strict=True)
            if other_label == label
        ]
        common = len(commonprefix(alike)) if alike[1:] else 0  # noqa: RUF071 (they are no paths)
        tail = name[max(name.rfind(" ", 0, common) + 1, common - _WIDTH // 3) :]
        found.append(f"{name[: _WIDTH // 3]}…{shorten(tail, 2 * _WIDTH)}" if common else label)
    return found


def name_rows(order: Order, id_of: Callable[[int], str]) -> list[list[Control]]:
    """Return a button for each name. Those that are placed stay, so none moves under a thumb."""
    names = [
        button(label, id_of(entrant), ButtonStyle.primary, order.allows(entrant))
        for entrant, label in enumerate(labels(order))
    ]
    return in_rows(names)


def name_menus(order: Order, id_of: Callable[[int], str]) -> list[list[Control]]:
    """Return menus of names, for more entrants than fit on buttons. A choice is a tap."""
    options = [(order.entrants[entrant], entrant) for entrant in order.left]
    return [
        [menu(f"{options[start][0]}, …", id_of(start), options[start : start + 25])]
        for start in range(0, len(options), 25)
    ]


def step_buttons(order: Order, id_of: Callable[[int], str]) -> list[Control]:
    steps = [TIE, TEAMMATE, REST_LOST, REST_AS_TEAM] if order.has_teams else [TIE, REST_LOST]
    if len(order.entrants) == 2:
        steps = [DRAW]
    return [button(_LABELS[step], id_of(step), enabled=order.allows(step)) for step in steps]


def back_button(order: Order, id_of: Callable[[int], str]) -> Control:
    return button("Back", id_of(BACK), enabled=order.allows(BACK))


def _question(order: Order) -> str:
    if not order.taps:
        return "Who won? Tap the names in finishing order." if order.left[2:] else "Who won?"
    if order.link is None:
        is_last_tap = len(order.left) == 2 and TEAMMATE not in order.taps
        return "Who came next? The other is last." if is_last_tap else "Who came next?"
    last = escape(order.entrants[order.taps[-2]])
    return f"Who tied with {last}?" if order.link == TIE else f"Who played with {last}?"
