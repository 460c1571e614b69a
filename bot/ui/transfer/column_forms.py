"""The menus in which an importer says what each column of a table is.

The first page has the shape. Each later one has four menus, of roles and then of options.
"""

from math import ceil

from discord import ButtonStyle

from bot.errors import Outdated
from bot.formats.columns import Shape
from bot.formats.options import NONE
from bot.formats.tables.outlines import Column
from bot.services.transfer import column_forms
from bot.services.transfer.column_forms import COLUMNS_PER_MENU, ColumnForm
from bot.services.transfer.import_questions import WhichColumns
from bot.text import listing, quoted
from bot.ui.kit import actions
from bot.ui.kit.actions import action, button, menu
from bot.ui.kit.call import Call
from bot.ui.kit.questions import cancel
from bot.ui.kit.reply import AMBER, Control, Reply, bold, escape
from bot.wording import columns as words
from bot.wording.import_questions import which_columns

PREVIEW = "columns-done"  # This action reads the file as the form says.

_MENUS_PER_PAGE = 4  # The fifth row has the buttons.
_SHAPES = list(words.SHAPES)
_OPTIONS = ["sheet", "header", "absent", *words.OPTIONS]


def card(form: ColumnForm, draft: int, page: int = 0, window: int = 0) -> Reply:
    shape, everything = form.request.columns.shape, form.outline.columns
    windows = ceil(len(everything) / COLUMNS_PER_MENU)
    window %= windows
    later = _later_menus(form, shape, draft, window) if shape else []
    pages = 1 + ceil(len(later) / _MENUS_PER_PAGE)
    page = min(max(page, 0), pages - 1)
    if page:
        menus = later[(page - 1) * _MENUS_PER_PAGE :][:_MENUS_PER_PAGE]
        buttons = [button("◀ Back", turn.id(draft, page - 1, window))]
    else:
        menus = _first_menus(form, draft)
        buttons = []
    if page + 1 < pages:
        buttons.append(button("Next ▶", turn.id(draft, page + 1, window)))
    footer = f"Page {page + 1} of {pages}" if shape else ""
    shows_roles = page > 0 and (page - 1) * _MENUS_PER_PAGE < len(form.roles)
    if windows > 1 and shows_roles:
        buttons.append(button("Other columns", turn.id(draft, page, window + 1)))
        shown = form.window(window)
        footer += f" · Columns {shown[0] + 1} to {shown[-1] + 1} of {everything[-1].number + 1}"
    is_ready = not form.missing and (shape is not None or form.cause is None)
    buttons.append(button("Preview", f"{PREVIEW}:{draft}", ButtonStyle.success, is_ready))
    buttons.append(button("Cancel", cancel.id(draft)))

    asked = which_columns(WhichColumns([], form.cause))
    lines = [*map(escape, asked.lines), *(_chosen(form, shape) if shape else _first_lines(form))]
    rows = [*([control] for control in menus), buttons]
    return Reply(asked.question, lines, footer, AMBER, rows, private=True)


def _first_lines(form: ColumnForm) -> list[str]:
    lines = [escape(text) for text in list(form.outline.lines.values())[:3]]
    return ["", "**The file begins:**", *lines, "", "Choose how it is laid out."]


def _chosen(form: ColumnForm, shape: Shape) -> list[str]:
    titles = {column.number: _title(column) for column in form.outline.columns}
    lines = [bold(words.SHAPES[shape][0])]
    for role in form.roles:
        chosen = [
            quoted(titles.get(column, ""), 30) for column in form.request.columns.of(role.name)
        ]
        said = escape(listing(chosen, 12)) or ("**needed**" if role.is_needed else "none")
        lines.append(f"{escape(words.role_name(shape, role.name))}: {said}")
    return lines


def _title(column: Column) -> str:
    return column.header or f"Column {column.number + 1}"


def _first_menus(form: ColumnForm, draft: int) -> list[Control]:
    outline, shape = form.outline, form.request.columns.shape
    shapes = [(name, number) for number, (name, _) in enumerate(words.SHAPES.values())]
    notes = [note for _, note in words.SHAPES.values()]
    chosen = [_SHAPES.index(shape)] if shape else []
    menus = [menu("How it is laid out", choose_shape.id(draft), shapes, chosen, notes=notes)]
    if len(outline.sheets) > 1:
        sheets = [f"Sheet: {name}" for name in _values(form, "sheet")]
        menus.append(_option_menu(form, draft, 0, 0, "sheet", "Sheet", sheets))
    headers = ["There is no header", *(f"The header is line {line}" for line in outline.lines)]
    notes = ["The first row is a game, like the others", *outline.lines.values()]
    return [*menus, _option_menu(form, draft, 0, 0, "header", "Header", headers, notes)]


def _later_menus(form: ColumnForm, shape: Shape, draft: int, window: int) -> list[Control]:
    columns = [column for column in form.outline.columns if column.number in form.window(window)]
    notes = [", ".join(column.values) or "empty" for column in columns]
    menus = []
    for number, role in enumerate(form.roles):
        name, chosen = words.role_name(shape, role.name), form.request.columns.of(role.name)
        # Once something is chosen, Discord shows its label in place of the menu's name.
        options = [(f"{name}: {_title(column)}", column.number) for column in columns]
        custom_id = choose_columns.id(draft, _SHAPES.index(shape), number, window)
        many = role.takes_many or role.name == "date"  # A date may be a year, a month and a day.
        menus.append(menu(name, custom_id, options, chosen, many=many, optional=True, notes=notes))

    named = {option: (name, [*says.values()]) for option, (name, says) in words.OPTIONS.items()}
    has_own_columns = shape in ("scores", "places")
    if not has_own_columns:
        del named["names"]
    elif form.absences():
        marks = [f"{quoted(mark, 60)} didn't play" for mark in form.absences()]
        named["absent"] = ("What marks the absent", marks)
    for option, (name, labels) in named.items():
        page = 1 + len(menus) // _MENUS_PER_PAGE
        menus.append(_option_menu(form, draft, page, window, option, name, labels))
    return menus


def _option_menu(
    form: ColumnForm,
    draft: int,
    page: int,
    window: int,
    option: str,
    name: str,
    labels: list[str],
    notes: list[str] | None = None,
) -> Control:
    values, current = _values(form, option), getattr(form.request.options, option)
    chosen = [values.index(current)] if current in values else []
    custom_id = choose_option.id(draft, _OPTIONS.index(option), page, window)
    options = [(label, number) for number, label in enumerate(labels)]
    return menu(name, custom_id, options, chosen, optional=page > 0, notes=notes or ())


def _values(form: ColumnForm, option: str) -> list[str]:
    if option == "sheet":
        return form.outline.sheets[:25]
    if option == "header":
        return [NONE, *map(str, form.outline.lines)]
    return form.absences() if option == "absent" else list(words.OPTIONS[option][1])


def _listed(items: list[str], index: int) -> str:
    if not 0 <= index < len(items):
        raise Outdated("That choice is no longer on offer.")
    return items[index]


@action("columns-page")
async def turn(call: Call, draft: int, page: int, window: int) -> None:
    await call.update(card(await call.read(column_forms.load, draft), draft, page, window))


@action("columns-shape")
async def choose_shape(call: Call, draft: int) -> None:
    shape = _SHAPES[actions.number(call) % len(_SHAPES)]
    await call.update(card(await call.write(column_forms.choose_shape, draft, shape), draft, 1))


@action("columns-role")
async def choose_columns(call: Call, draft: int, shape: int, role: int, window: int) -> None:
    chosen = _SHAPES[shape % len(_SHAPES)], role, window, actions.numbers(call)
    form = await call.write(column_forms.choose_columns, draft, *chosen)
    await call.update(card(form, draft, 1 + role // _MENUS_PER_PAGE, window))


@action("columns-option")
async def choose_option(call: Call, draft: int, option: int, page: int, window: int) -> None:
    name = _listed(_OPTIONS, option)
    values = _values(await call.read(column_forms.load, draft), name)
    value = next((_listed(values, number) for number in actions.numbers(call)), None)
    form = await call.write(column_forms.choose_option, draft, name, value)
    await call.update(card(form, draft, page, window))
