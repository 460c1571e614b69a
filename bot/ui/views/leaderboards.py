"""Leaderboards."""

from dataclasses import replace

from bot.ids import LadderId
from bot.rating import systems
from bot.services.ladders.podiums import MEDAL_GAMES
from bot.services.views import standings
from bot.services.views.standings import PROVISIONAL_GAMES, Page, Row
from bot.text import count, whole
from bot.ui.kit.actions import action, button, pager
from bot.ui.kit.call import Call
from bot.ui.kit.reply import Reply, escape
from bot.wording.standings import badges, rating, record


def card(page: Page) -> Reply:
    season = page.season.number if page.season.is_closed else 0

    def id_of(number: int, everyone: bool = page.everyone) -> str:
        return turn.id(page.ladder.id, season, everyone, number)

    row = pager(page.page, page.pages, id_of)
    if page.away:
        row.append(button("Show everyone", id_of(0, everyone=True)))
    return replace(_table(page), rows=[row])


def live_card(page: Page) -> Reply:
    """A board that the bot keeps up to date. Browsing it is private, so that it stays put."""
    table = _table(page)
    row = [button("My rank and the full list", browse.id(page.ladder.id))]
    return replace(table, footer=f"Live · {table.footer}", rows=[row])


def _table(page: Page) -> Reply:
    title = f"{page.ladder.name} leaderboard"
    if page.season.number > 1 or page.season.is_closed:
        title += f" · {page.season.name}"
    if not page.rows:
        how = "No games yet. Play one, then `/report win opponent:@them`. No sign-up is needed."
        line = "Nobody played in that season." if page.season.is_closed else how
        return Reply(title, [line], systems.describe(page.rules))
    lines = [_row(row, row == page.own) for row in page.rows]
    if page.own and page.own not in page.rows:
        own = _row(page.own, True)
        lines = [own, "⋯", *lines] if 0 < page.own.rank < page.rows[0].rank else [*lines, "⋯", own]
    return Reply(title, lines, _footer(page))


def _footer(page: Page) -> str:
    footer = []
    if page.pages > 1:
        footer.append(f"Page {page.page + 1} of {page.pages}")
    if page.season.is_closed:
        footer.append("Final")
    footer.append(systems.describe(page.rules))
    if any(row.standing.games < PROVISIONAL_GAMES for row in filter(None, [*page.rows, page.own])):
        footer.append(f"? under {PROVISIONAL_GAMES} games")
    if page.season.is_closed:
        footer.append(f"medals take {MEDAL_GAMES} games")
    if page.away:
        footer.append(f"{count(page.away, 'player')} away over {page.inactive_days} days")
    return " · ".join(footer)


def _row(row: Row, is_own: bool) -> str:
    name = escape(row.player.name)
    doubt = f" ±{whole(row.deviation)}" if row.deviation else ""
    parts = [f"**{rating(row.standing)}**{doubt}", record(row.standing), *map(escape, badges(row))]
    return f"`{row.rank or '–':>2}` {f'__{name}__' if is_own else name} " + " · ".join(parts)


@action("board-page")
async def turn(call: Call, ladder: LadderId, season: int, everyone: int, page: int) -> None:
    await call.update(
        card(await call.read(standings.leaderboard, ladder, page, season, bool(everyone)))
    )


@action("board-browse")
async def browse(call: Call, ladder: LadderId) -> None:
    await call.send(replace(card(await call.read(standings.leaderboard, ladder)), private=True))
