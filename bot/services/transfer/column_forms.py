"""The form on which an importer says what each column of a table is."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec import ValidationError, convert
from msgspec.structs import asdict

from bot.errors import BadFile, Outdated, Refusal
from bot.formats import reader
from bot.formats.columns import OCCASION, ROLES, Columns, Role, Shape
from bot.formats.options import ReadOptions
from bot.formats.tables.outlines import Outline
from bot.services.core import drafts
from bot.services.core.context import Context
from bot.services.core.questions import Asked
from bot.services.ladders.previews import Preview
from bot.services.transfer import import_limits, imports
from bot.services.transfer import import_questions as answers
from bot.services.transfer.imports import ImportFile
from bot.values import replace

COLUMNS_PER_MENU = 25


class ColumnForm(drafts.Content, frozen=True, tag="column-form"):
    request: ImportFile  # It has the columns and the options that were chosen so far.
    outline: Outline
    cause: str | None = None  # This says why the table gave no results.

    @property
    def roles(self) -> tuple[Role, ...]:
        shape = self.request.columns.shape
        return ROLES[shape] if shape else ()

    @property
    def missing(self) -> list[Role]:
        chosen = self.request.columns
        return [role for role in self.roles if role.is_needed and not chosen.of(role.name)]

    def window(self, number: int) -> list[int]:
        """List the columns that fit in one menu."""
        columns = [column.number for column in self.outline.columns]
        return columns[number * COLUMNS_PER_MENU :][:COLUMNS_PER_MENU]

    def absences(self) -> list[str]:
        """List what may stand for an absent player: the commonest cell of each one's column."""
        chosen = self.request.columns
        own = [*chosen.of("players"), *chosen.of("places")]
        columns = [column for column in self.outline.columns if column.number in own]
        cells = [self.request.options.absent or "", *(column.commonest for column in columns)]
        cells += [value for column in columns for value in column.values]
        return [cell for cell in dict.fromkeys(cells) if cell not in ("", "none")][:20]


def start(ctx: Context, draft: int, cause: str | None) -> ColumnForm:
    """Turn an import that waits into a form, filled in with how its table is read now."""
    request = imports.waiting(ctx, draft)
    request.prepare(ctx)
    options = request.options_said()
    columns = request.columns
    limits = import_limits.of(ctx)
    with suppress(BadFile):
        reading = reader.read_results(request.data, options, None, limits, imports.habits(ctx))
        if reading.table:
            options, columns = reading.table.options, reading.table.columns
    outline = _outline(ctx, request.data, options)
    request = replace(
        request,
        options=Columns().added_to(replace(options, sheet=outline.sheet, header=outline.header)),
        columns=columns if columns.shape else outline.occasion,
        # The other answers were about the rows as they were read before.
        answers=tuple(said for said in request.answers if said in (answers.LINK, answers.GUESTS)),
    )
    return drafts.revise(ctx, draft, ColumnForm(request, outline, cause))


def load(ctx: Context, draft: int) -> ColumnForm:
    ctx.require_manager("You need the Manage Server permission to import results.")
    return drafts.load(ctx, draft, ColumnForm)


def choose_shape(ctx: Context, draft: int, shape: Shape) -> ColumnForm:
    form = load(ctx, draft)
    chosen = form.request.columns
    if shape != chosen.shape:
        chosen = Columns(shape, {role.name: chosen.of(role.name) for role in OCCASION})
    return _revise(ctx, draft, form, replace(form.request, columns=chosen))


def choose_columns(
    ctx: Context, draft: int, shape: Shape, role: int, window: int, picked: Sequence[int]
) -> ColumnForm:
    """Give a role the columns that were picked in one menu.

    Columns that were chosen earlier stay first, so that any order can be had one at a time.
    """
    form = load(ctx, draft)
    chosen, shown = form.request.columns, form.window(window)
    if shape != chosen.shape or not 0 <= role < len(form.roles) or not set(picked) <= set(shown):
        raise Outdated("That choice is no longer on offer.")
    name, takes_many, _ = form.roles[role]
    columns = [column for column in chosen.of(name) if column in picked or column not in shown]
    columns += sorted(set(picked) - set(columns))
    if not takes_many and picked:
        columns = columns[-1:]
    chosen = replace(chosen, roles=chosen.roles | {name: tuple(columns)})
    options = form.request.options
    if name == "result":  # The words for a win and a loss were another column's.
        options = replace(options, words=None)
    return _revise(ctx, draft, form, replace(form.request, columns=chosen, options=options))


def choose_option(ctx: Context, draft: int, name: str, value: str | None) -> ColumnForm:
    form = load(ctx, draft)
    request = form.request
    try:
        options = convert(asdict(request.options) | {name: value}, ReadOptions)
    except ValidationError:
        raise Outdated("That choice is no longer on offer.") from None
    if name not in ("sheet", "header"):
        return _revise(ctx, draft, form, replace(request, options=options))

    request.prepare(ctx)
    outline = _outline(
        ctx, request.data, replace(options, header=None) if name == "sheet" else options
    )
    options = replace(options, sheet=outline.sheet, header=outline.header)
    is_same_table = outline.sheet == form.outline.sheet and request.columns.shape
    columns = request.columns if is_same_table else outline.occasion
    request = replace(request, options=options, columns=columns)
    return _revise(ctx, draft, replace(form, outline=outline), request)


def finish(ctx: Context, draft: int) -> Preview | Asked:
    form = load(ctx, draft)
    if form.missing:
        raise Refusal("Choose a column for each role that is marked as needed.")
    return imports.resubmit(ctx, form.request, draft)


def _revise(ctx: Context, draft: int, form: ColumnForm, request: ImportFile) -> ColumnForm:
    return drafts.revise(ctx, draft, replace(form, request=request, cause=None))


def _outline(ctx: Context, data: bytes, options: ReadOptions) -> Outline:
    outline = reader.outline(data, options, import_limits.of(ctx))
    if outline is None or not outline.columns:
        raise Refusal("This file has no columns to choose from.")
    return outline
