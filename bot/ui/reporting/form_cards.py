"""The words on the report form."""

from bot.services.recording.finishing import Order, Teammates
from bot.services.reporting.forms.score_sheets import ScoreSheet, SheetView
from bot.services.reporting.forms.state import FormView
from bot.store.records import Ladder
from bot.text import day_text, listing, ordinal, shorten
from bot.ui.kit.reply import escape, prose
from bot.ui.recording import picker


def title(ladder: Ladder | None) -> str:
    return f"Report a game · {ladder.name}" if ladder else "Report a game"


def lines(view: FormView) -> list[str]:
    form, order = view.form, view.order
    if form.taps is None:
        return _who_played(view)
    if form.is_coop:
        asked = ["**Did you beat the game?**", escape(listing(order.entrants, 50))]
    elif form.sheet and view.sheet:
        asked = _scores(order, form.sheet, view.sheet)
    else:
        asked = picker.lines(order)
    return [*asked, *picker.who_is_who(order), *_extras(view)]


def side_name(order: Order, side: Teammates) -> str:
    return " + ".join(order.entrants[entrant] for entrant in side)


def _who_played(view: FormView) -> list[str]:
    asked = ["**Who played?**", escape(listing(view.order.entrants, 50))]
    table = view.last_table
    if table:
        names = listing(table.names, 8)
        if table.ladder:
            asked.append(escape(f"Your last table was {names}, at {table.ladder}."))
        else:
            asked.append(escape(f"Your last table was {names}."))
    return list(filter(None, asked))


def _scores(order: Order, sheet: ScoreSheet, read: SheetView) -> list[str]:
    sides = [
        escape(f"{shorten(side_name(order, side), 60)}: {text or '…'}")
        for side, text in zip(sheet.sides, sheet.typed, strict=True)
    ]
    if not read.places:
        return ["**Each side needs a score.**", *filter(None, [prose(read.problem or "")]), *sides]
    best_first = sorted(zip(read.places, sides, strict=True), key=lambda pair: pair[0])
    heading = {
        "highest": "**Is this right?** The highest score wins.",
        "lowest": "**Is this right?** The lowest score wins.",
    }
    return [heading[read.best], *(f"`{ordinal(place)}` {side}" for place, side in best_first)]


def _extras(view: FormView) -> list[str]:
    """Return a line for each thing that has been added to the result."""
    form, order = view.form, view.order
    extras = []
    if form.games:
        wins, losses = form.games.tally
        extras.append(f"It was a series, which ended {wins}–{losses}.")
    if form.picks:
        played = [f"{order.entrants[seat]} as {pick}" for seat, pick in sorted(form.picks.items())]
        extras.append(shorten(" · ".join(played), 500))
    if view.day:
        extras.append(f"It was played on {day_text(view.day)}.")
    is_choosing = form.shows_extras and not (form.sheet or form.is_coop or form.taps)
    if is_choosing and len(order.entrants) > 2:
        extras.append("To score teams, first tap a name, Teammate of the last, and another name.")
    return [escape(line) for line in extras]
