"""Buttons, menus and forms that keep working after a restart.

A control's id is its action's name and a few integers, such as `undo:42`. Those integers are
user input: a use case looks them up within the server, and checks the presser's rights.
"""

import inspect
import re
from collections.abc import Awaitable, Callable, Container, Iterable, Iterator, Sequence
from typing import Any, Concatenate, Generic, ParamSpec, cast

import discord
from discord import ButtonStyle, SelectOption

from bot.errors import Outdated
from bot.ids import DiscordId
from bot.services.core.context import Member
from bot.text import shorten
from bot.ui.kit.call import Call
from bot.ui.kit.registry import Registry
from bot.ui.kit.reply import Control, stamped

P = ParamSpec("P")
Handler = Callable[Concatenate[Call, P], Awaitable[None]]

_ID = re.compile(r"([a-z-]+)((?::-?[0-9]{1,19})*)(?:@([0-9]{1,9}))?")
_HANDLERS = Registry[Handler[...]]("actions")
_WITHOUT_SUBJECT: set[str] = set()  # These actions work in any era, since they name nothing.


class Action(Generic[P]):
    """A handler for a button, menu or form. `id` makes the id of a control that calls it."""

    def __init__(self, name: str, handler: Handler[P]) -> None:
        self._name = name
        _HANDLERS(name)(handler)

    def id(self, *args: P.args, **kwargs: P.kwargs) -> str:
        return ":".join([self._name, *(str(int(cast(int, arg))) for arg in args)])


def action(name: str) -> Callable[[Handler[P]], Action[P]]:
    """Declare an action.

    Its name is stored in posted messages, so it stays when the function is renamed.
    """
    return lambda handler: Action(name, handler)


def lasting_action(name: str) -> Callable[[Handler[[]]], Action[[]]]:
    """Declare an action that is about nothing stored, so that its button outlasts a restore."""
    _WITHOUT_SUBJECT.add(name)
    return action(name)


async def dispatch(call: Call) -> None:
    """Call the handler that a control's id names, with the numbers in the id."""
    outdated = Outdated("That button no longer works. Run the command again.")
    parts = _ID.fullmatch(_data(call).get("custom_id", ""))
    if parts is None:
        raise outdated
    name, numbers_text, era = parts.groups()
    handler = _HANDLERS.get(name)
    args = [int(arg) for arg in numbers_text.split(":")[1:]]
    fit_in_sqlite = all(abs(arg) < 2**63 for arg in args)
    if not (handler and _takes(handler, args) and fit_in_sqlite):
        raise outdated
    if name not in _WITHOUT_SUBJECT:
        call.note_button_era(int(era or 0))
    await handler(call, *args)


def _takes(handler: Handler[...], args: list[int]) -> bool:
    try:
        inspect.signature(handler).bind(None, *args)
    except TypeError:
        return False
    return True


# Controls


def button(
    label: str, custom_id: str, style: ButtonStyle = ButtonStyle.secondary, enabled: bool = True
) -> Control:
    label = shorten(label, 80)
    return discord.ui.Button(label=label, custom_id=custom_id, style=style, disabled=not enabled)


def menu(
    placeholder: str,
    custom_id: str,
    options: Iterable[tuple[str, object]],
    chosen: Sequence[object] = (),
    *,
    many: bool = False,
    optional: bool = False,
    notes: Sequence[str] = (),
) -> Control:
    """Make a menu from pairs of a label and a value. `notes` go in small print below the labels."""
    offered = [
        SelectOption(label=shorten(label, 100), value=str(value), default=value in chosen)
        for label, value in options
    ]
    for option, note in zip(offered, notes, strict=False):
        option.description = shorten(note, 100) or None
    return discord.ui.Select(
        custom_id=custom_id,
        placeholder=shorten(placeholder, 150),
        options=offered,
        min_values=0 if many or optional else 1,
        max_values=len(offered) if many else 1,
        required=not (many or optional),
    )


def member_menu(placeholder: str, custom_id: str, chosen: Iterable[Member], most: int) -> Control:
    return discord.ui.UserSelect(
        custom_id=custom_id,
        placeholder=shorten(placeholder, 150),
        min_values=0,
        max_values=most,
        required=False,
        default_values=[discord.Object(member.id) for member in chosen],
    )


def in_rows(buttons: list[Control]) -> list[list[Control]]:
    return [buttons[start : start + 5] for start in range(0, len(buttons), 5)]


def pager(page: int, pages: int, id_of: Callable[[int], str]) -> list[Control]:
    if pages == 1:
        return []
    return [
        button("◀ Previous", id_of(page - 1), enabled=page > 0),
        button("Next ▶", id_of(page + 1), enabled=page + 1 < pages),
    ]


def field_label(name: str, number: int, taken: Container[str]) -> str:
    """Label a pop-up's field with a name, and with its number too if that label is taken."""
    label = shorten(name, 40)  # Discord allows 45 characters.
    return f"{label} ({number})" if label in taken else label


async def open_pop_up(call: Call, title: str, custom_id: str, fields: dict[str, Control]) -> None:
    form = discord.ui.Modal(title=title, custom_id=stamped(custom_id, call.era), timeout=None)
    for label, control in fields.items():
        form.add_item(discord.ui.Label(text=label, component=control))
    form.stop()
    await call.interaction.response.send_modal(form)


# What was picked or typed


def values(call: Call, field: str | None = None) -> list[str]:
    """Return the choices in the menu that was used, or in a form's menu."""
    return list(_field(call, field).get("values") or [])


def numbers(call: Call, field: str | None = None) -> list[int]:
    return [int(value) for value in values(call, field) if re.fullmatch("-?[0-9]{1,18}", value)]


def number(call: Call, field: str | None = None) -> int:
    for value in numbers(call, field):
        return value
    raise Outdated("That choice is no longer on offer. Run the command again.")


def text(call: Call, field: str) -> str:
    return str(_field(call, field).get("value") or "")


def texts(call: Call) -> dict[str, str]:
    """Return the text of each of a form's fields that was filled in, by the field's id."""
    found = {field.get("custom_id", ""): str(field.get("value") or "") for field in _fields(call)}
    return {key: value for key, value in found.items() if value.strip()}


def numbered_texts(call: Call) -> dict[int, str]:
    """Return the text of each of a form's fields whose id is a number, even if it is empty."""
    ids = [field.get("custom_id", "") for field in _fields(call)]
    return {int(key): text(call, key) for key in ids if re.fullmatch("[0-9]{1,3}", key)}


def members(call: Call, field: str | None = None) -> list[Member]:
    known = resolved_members(call)
    return [known[value] for value in values(call, field) if value in known]


def resolved_members(call: Call) -> dict[str, Member]:
    """Return the members that Discord sent along with the interaction, by id."""
    resolved = _data(call).get("resolved", {})
    nicks = {key: member.get("nick") for key, member in resolved.get("members", {}).items()}
    found = {}
    for key, user in resolved.get("users", {}).items():
        name = nicks.get(key) or user.get("global_name") or user["username"]
        found[key] = Member(DiscordId(int(key)), name, bool(user.get("bot")))
    return found


def _data(call: Call) -> dict[str, Any]:
    return cast(dict[str, Any], call.interaction.data or {})


def _fields(call: Call) -> Iterator[dict[str, Any]]:
    return (label.get("component", {}) for label in _data(call).get("components", []))


def _field(call: Call, custom_id: str | None) -> dict[str, Any]:
    if custom_id is None:
        return _data(call)
    return next((field for field in _fields(call) if field.get("custom_id") == custom_id), {})
