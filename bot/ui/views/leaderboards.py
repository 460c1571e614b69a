"""A leaderboard's card, and its buttons."""

from dataclasses import replace

from bot.ids import LadderId
from bot.rating import overall, systems
from bot.rating.model import PROVISIONAL_GAMES
from bot.services.ladders.podiums import MEDAL_GAMES
from bot.services.views import browsing
from bot.services.views.browsing import View
from bot.services.views.standings import BoardRow, Champion, Page
from bot.text import count, listing, whole
from bot.ui.kit.actions import action, button, menu, number, pager, values
from bot.ui.kit.call import Call
from bot.ui.kit.reply import Control, Reply, escape
from bot.ui.ladders import tier_cards
from bot.ui.reporting.report_form import report_button
from bot.wording.standings import badges, rating, record

_EARLIER, _LATER = "earlier", "later"  # These two choices in the menu of ladders turn its page.


def card(view: View) -> Reply:
    page = view.board
    season = page.season.number if page.season.is_closed else 0

    def id_of(wanted: int, everyone: bool = page.everyone) -> str:
        return turn.id(page.ladder.id, season, everyone, wanted)

    row = pager(page.page, page.pages, id_of)
    if page.away:
        row.append(button("Show everyone", id_of(0, everyone=True)))
    if view.has_tiers:
        row.append(button("Tiers", tier_cards.show.id(page.ladder.id)))
    if takes_reports(page):
        row.append(button_to_report(page))
    rows = [row]
    if view.other_ladders:
        here = choose.id(page.ladder.id, season, page.everyone, page.page, view.menu_page)
        rows.append([menu("Other ladders…", here, _ladder_choices(view))])
    return replace(table(page), rows=rows)


def _ladder_choices(view: View) -> list[tuple[str, object]]:
    choices: list[tuple[str, object]] = []
    if view.menu_page > 0:
        choices.append(("◀ Previous ladders", _EARLIER))
    for ladder in view.other_ladders:
        choices.append((f"{ladder.name} (archived)" if ladder.archived else ladder.name, ladder.id))
    if view.has_more_ladders:
        choices.append(("More ladders ▶", _LATER))
    return choices


def takes_reports(page: Page) -> bool:
    return not (page.ladder.archived or page.season.is_closed)


def button_to_report(page: Page) -> Control:
    return report_button(page.ladder.id if page.is_stored else None)


def table(page: Page) -> Reply:
    title = f"{page.ladder.name} leaderboard"
    if page.season.number > 1 or page.season.is_closed:
        title += f" · {page.season.name}"
    if not page.rows:
        return Reply(title, [_why_empty(page)], systems.describe(page.rules))
    lines = [_row(row, page) for row in page.rows]
    regulars = sum(not overall.is_listed_last(page.ladder.id, row.standing) for row in page.rows)
    if regulars < len(page.rows) and (regulars or page.page):
        lines.insert(regulars, f"*Under {overall.REGULAR_GAMES} games*")
    if page.own and page.own not in page.rows:
        own = _row(page.own, page)
        is_above_page = 0 < page.own.rank < page.rows[0].rank
        lines = [own, "⋯", *lines] if is_above_page else [*lines, "⋯", own]
    if page.champions:
        lines += ["", "**Champions of the most played games**", *map(_champion, page.champions)]
    return Reply(title, lines, _footer(page))


def _why_empty(page: Page) -> str:
    if page.season.is_closed:
        return "Nobody played in that season."
    if page.coop_plays:
        plays = count(page.coop_plays, "co-operative play")
        return f"{plays} so far, and those move no rating. `/stats` has the record."
    return "No games yet. Play one, then `/report win opponent:@them`. No sign-up is needed."


def _champion(champion: Champion) -> str:
    away = f" ({champion.away[0]}, {whole(champion.away[1])}, is away)" if champion.away else ""
    return escape(f"{champion.game}: {listing(champion.names, 2)} {whole(champion.rating)}{away}")


def _footer(page: Page) -> str:
    footer = []
    if page.pages > 1:
        footer.append(f"Page {page.page + 1} of {page.pages}")
    if page.season.is_closed:
        footer.append("Final")
    footer.append(systems.describe(page.rules))
    if any(row.standing.is_provisional for row in filter(None, [*page.rows, page.own])):
        footer.append(f"? under {PROVISIONAL_GAMES} games")
    if page.season.is_closed:
        footer.append(f"medals take {MEDAL_GAMES} games")
    if page.away:
        footer.append(f"{count(page.away, 'player')} away over {page.inactive_days} days")
    return " · ".join(footer)


def _row(row: BoardRow, page: Page) -> str:
    name = escape(row.player.name)
    if row == page.own:
        name = f"__{name}__"
    doubt = f" ±{whole(row.deviation)}" if row.deviation else ""
    parts = [
        f"**{rating(row.standing)}**{doubt}",
        record(row.standing, page.rows),
        *map(escape, badges(row)),
    ]
    return f"`{row.rank or '–':>2}` {name} " + " · ".join(parts)


@action("board-page")
async def turn(call: Call, ladder: LadderId, season: int, everyone: int, page: int) -> None:
    await call.update(card(await call.read(browsing.view, ladder, page, season, bool(everyone))))


@action("board-ladder")
async def choose(
    call: Call, ladder: LadderId, season: int, everyone: int, page: int, menu_page: int
) -> None:
    chosen = values(call)
    if chosen in ([_EARLIER], [_LATER]):
        menu_page += 1 if chosen == [_LATER] else -1
        view = await call.read(browsing.view, ladder, page, season, bool(everyone), menu_page)
    else:
        view = await call.read(browsing.view, LadderId(number(call)))
    await call.update(card(view))
