"""The report form: its buttons, and what each does. Its words are in `form_cards.py`."""

from functools import partial

import discord
from discord import ButtonStyle
from discord.ui import TextInput

from bot.ids import LadderId
from bot.rating.model import Best
from bot.services.recording.finishing import BACK
from bot.services.reporting.forms import opening, players, results
from bot.services.reporting.forms.score_sheets import ScoreSheet, SheetView
from bot.services.reporting.forms.state import FormView, ReportForm
from bot.services.reporting.lineup_reports import BY_TAPS
from bot.store.records import Ladder
from bot.text import MAX_NAME
from bot.ui.kit import actions
from bot.ui.kit.actions import action, button, in_rows, lasting_action, member_menu, menu
from bot.ui.kit.call import Call
from bot.ui.kit.questions import WAYS_OUT, Flow
from bot.ui.kit.reply import Control, Reply
from bot.ui.recording import picker
from bot.ui.reporting import form_cards, reports

Rows = list[list[Control]]

_MOST_NAME_BUTTONS = 15  # They take three rows, which leaves two for the rest.
_FIELDS = 5  # A pop-up holds no more.
_TALLIES = ["2-0", "2-1", "3-0", "3-1", "3-2", "4-0", "4-1", "4-2", "4-3", "1-1", "2-2"]


def card(view: FormView) -> Reply:
    if view.form.taps is None:
        rows = _who_played(view)
    elif view.form.is_coop:
        rows = _against_the_game(view)
    elif view.form.sheet and view.sheet:
        rows = _scored(view, view.form.sheet, view.sheet)
    else:
        rows = _finishing(view)
    return Reply(form_cards.title(view.ladder), form_cards.lines(view), rows=rows, private=True)


open_form = Flow("form-answer", ReportForm, lambda call, view: call.step(card(view)))


def report_button(ladder: LadderId | None = None) -> Control:
    """Return the button that opens the form, for a board's ladder if it is on a board."""
    custom_id = start.id() if ladder is None else start_on.id(ladder)
    return button("Report a game", custom_id, ButtonStyle.success)


def game_menu(custom_id: str, offered: list[Ladder], shown: Ladder | None) -> list[Control]:
    if len(offered) < 2:
        return []
    options = [(ladder.name, ladder.id) for ladder in offered]
    return [menu("Game", custom_id, options, [shown.id] if shown else [])]


def _who_played(view: FormView) -> Rows:
    draft = view.draft
    rows = [[member_menu("Members who played", pick_members.id(draft), view.form.members, 25)]]
    if view.guests:
        guests = [(guest.label, guest.value) for guest in view.guests]
        chosen = [guest.value for guest in view.guests if guest.is_chosen]
        rows.append([menu("Guests who played", pick_guests.id(draft), guests, chosen, many=True)])
    rows.append(game_menu(pick_ladder.id(draft), view.ladders, view.ladder))
    steps = [
        button("Next", go_on.id(draft), ButtonStyle.success, enabled=bool(view.form.seats)),
        button("Type a guest", ask_guest.id(draft)),
    ]
    if view.last_table:
        steps.insert(0, button("Same table", take_last_table.id(draft), ButtonStyle.primary))
    return [*rows, steps]


def _finishing(view: FormView) -> Rows:
    draft, order = view.draft, view.order
    id_of = partial(tap.id, draft, order.stamp)
    if len(order.entrants) <= _MOST_NAME_BUTTONS:
        names = picker.name_rows(order, id_of)
    else:
        names = picker.name_menus(order, partial(pick_next.id, draft, order.stamp))
    steps, step_back = picker.step_buttons(order, id_of), button("Back", id_of(BACK))
    if not view.form.shows_extras:
        return [*names, steps, [step_back, button("More…", show_extras.id(draft))]]
    extras = [
        button("Scores", ask_scores.id(draft, 0)),
        button("Series", ask_games.id(draft)),
        *_picks_and_day(view),
        button("Co-op", make_coop.id(draft)),
    ]
    return [*names, [*steps, step_back], extras]


def _scored(view: FormView, sheet: ScoreSheet, read: SheetView) -> Rows:
    draft, sides = view.draft, len(sheet.sides)
    if read.best == "highest":
        other_way = button("Lowest wins", set_best.id(draft, True), enabled=bool(read.places))
    else:
        other_way = button("Highest wins", set_best.id(draft, False), enabled=bool(read.places))
    steps = [
        button("Save", save_scores.id(draft), ButtonStyle.success, enabled=bool(read.places)),
        other_way,
        button("Back", back.id(draft)),
    ]
    pages = []
    for first in range(0, sides, _FIELDS):
        label = f"Scores {first + 1}–{min(first + _FIELDS, sides)}" if sides > _FIELDS else "Scores"
        pages.append(button(label, ask_scores.id(draft, first)))
    return [steps, *in_rows([*pages, *_picks_and_day(view)])]


def _against_the_game(view: FormView) -> Rows:
    draft = view.draft
    steps = [
        button("Won", save_coop.id(draft, True), ButtonStyle.primary),
        button("Lost", save_coop.id(draft, False), ButtonStyle.primary),
        button("Back", back.id(draft)),
    ]
    return [steps, _picks_and_day(view)]


def _picks_and_day(view: FormView) -> list[Control]:
    is_dated = view.form.details.date is not None
    return [
        button("Picks", ask_picks.id(view.draft)),
        button("Today" if is_dated else "Yesterday", set_day.id(view.draft, not is_dated)),
    ]


async def _show(call: Call, result: FormView | results.Submitted) -> None:
    if isinstance(result, FormView):
        await call.update(card(result))
    else:
        await reports.submit.show(call, result)


# The ways in


@lasting_action("form-start")
async def start(call: Call) -> None:
    await open_form.show(call, await call.write(opening.for_board, None))


@action("form-start-on")
async def start_on(call: Call, ladder: LadderId) -> None:
    await open_form.show(call, await call.write(opening.for_board, ladder))


@action("form-for-lineup")
async def start_for_lineup(call: Call, draft: int) -> None:
    await _show(call, await call.write(opening.for_lineup, draft))


WAYS_OUT[BY_TAPS.kind] = start_for_lineup


# Who played


@action("form-members")
async def pick_members(call: Call, draft: int) -> None:
    await _show(call, await call.write(players.pick_members, draft, actions.members(call)))


@action("form-guests")
async def pick_guests(call: Call, draft: int) -> None:
    await _show(call, await call.write(players.pick_guests, draft, actions.values(call)))


@action("form-ladder")
async def pick_ladder(call: Call, draft: int) -> None:
    await _show(call, await call.write(players.pick_ladder, draft, LadderId(actions.number(call))))


@action("form-ask-guest")
async def ask_guest(call: Call, draft: int) -> None:
    call.stop_deferring()
    names: Control = TextInput(custom_id="name", style=discord.TextStyle.paragraph, max_length=1000)
    await actions.open_pop_up(call, "Guests", type_guests.id(draft), {"One on each line": names})


@action("form-offer-guest")
async def type_guests(call: Call, draft: int) -> None:
    typed = actions.text(call, "name")
    namesakes = await call.members_named(await call.read(players.names_in, typed))
    await _show(call, await call.write(players.type_guests, draft, typed, namesakes))


@action("form-last-table")
async def take_last_table(call: Call, draft: int) -> None:
    await _show(call, await call.write(players.take_last_table, draft))


@action("form-order")
async def go_on(call: Call, draft: int) -> None:
    await _show(call, await call.write(players.go_on, draft))


# How it ended


@action("form-tap")
async def tap(call: Call, draft: int, stamp: int, step: int) -> None:
    await _show(call, await call.write(results.tap, draft, stamp, step))


@action("form-pick")
async def pick_next(call: Call, draft: int, stamp: int, _menu: int) -> None:
    await _show(call, await call.write(results.tap, draft, stamp, actions.number(call)))


@action("form-back")
async def back(call: Call, draft: int) -> None:
    await _show(call, await call.write(results.back_to_order, draft))


@action("form-more")
async def show_extras(call: Call, draft: int) -> None:
    await _show(call, await call.write(results.show_extras, draft))


@action("form-day")
async def set_day(call: Call, draft: int, is_yesterday: int) -> None:
    await _show(call, await call.write(results.set_day, draft, bool(is_yesterday)))


@action("form-ask-games")
async def ask_games(call: Call, draft: int) -> None:
    call.stop_deferring()
    tallies = [(tally.replace("-", "–"), tally) for tally in _TALLIES]
    each_game: Control = TextInput(
        custom_id="games", placeholder="WLW, or 11-7, 9-11, 11-5", required=False, max_length=300
    )
    fields = {
        "How did it end?": menu("Games won", "tally", tallies, optional=True),
        "Or give each game, in order": each_game,
    }
    await actions.open_pop_up(call, "A series", set_games.id(draft), fields)


@action("form-games")
async def set_games(call: Call, draft: int) -> None:
    tally = "".join(actions.values(call, "tally"))
    each_game = actions.text(call, "games")
    await _show(call, await call.write(results.set_games, draft, tally, each_game))


@action("form-ask-picks")
async def ask_picks(call: Call, draft: int) -> None:
    """Open the pop-up for picks. In a larger match, those who have none yet come first."""
    call.stop_deferring()
    form, order = await call.read(results.current, draft)
    seats = list(range(len(form.seats)))
    if len(seats) > _FIELDS:
        seats.sort(key=lambda seat: seat in form.picks)
    typed = {seat: (order.entrants[seat], form.picks.get(seat, "")) for seat in seats[:_FIELDS]}
    await actions.open_pop_up(call, "Who played what?", set_picks.id(draft), _text_fields(typed))


@action("form-picks")
async def set_picks(call: Call, draft: int) -> None:
    await _show(call, await call.write(results.set_picks, draft, actions.numbered_texts(call)))


@action("form-ask-scores")
async def ask_scores(call: Call, draft: int, first: int) -> None:
    call.stop_deferring()
    form, order = await call.read(results.current, draft)
    sheet = results.sheet_of(form, order)
    typed = {}
    for index in range(len(sheet.sides))[first : first + _FIELDS]:
        typed[index] = form_cards.side_name(order, sheet.sides[index]), sheet.typed[index]
    await actions.open_pop_up(call, "Scores", set_scores.id(draft), _text_fields(typed))


@action("form-scores")
async def set_scores(call: Call, draft: int) -> None:
    await _show(call, await call.write(results.set_scores, draft, actions.numbered_texts(call)))


@action("form-best")
async def set_best(call: Call, draft: int, is_lowest: int) -> None:
    best: Best = "lowest" if is_lowest else "highest"
    await _show(call, await call.write(results.set_best, draft, best))


@action("form-save")
async def save_scores(call: Call, draft: int) -> None:
    await _show(call, await call.write(results.save_scores, draft))


@action("form-coop")
async def make_coop(call: Call, draft: int) -> None:
    await _show(call, await call.write(results.make_coop, draft))


@action("form-save-coop")
async def save_coop(call: Call, draft: int, has_won: int) -> None:
    await _show(call, await call.write(results.save_coop, draft, "won" if has_won else "lost"))


def _text_fields(typed: dict[int, tuple[str, str]]) -> dict[str, Control]:
    """Make a pop-up's fields from the label and the present text of each."""
    fields: dict[str, Control] = {}
    for index, (name, text) in typed.items():
        label = actions.field_label(name, index + 1, fields)
        fields[label] = TextInput(
            custom_id=str(index), default=text or None, required=False, max_length=MAX_NAME
        )
    return fields
