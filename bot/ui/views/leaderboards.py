"""Leaderboards."""

from dataclasses import replace

from bot.ids import LadderId
from bot.rating.model import Standing
from bot.services.ladders.podiums import MEDAL_GAMES
from bot.services.views import standings
from bot.services.views.careers import Tally
from bot.services.views.standings import PROVISIONAL_GAMES, Page, Row
from bot.text import count, whole
from bot.ui.kit.actions import action, button, pager
from bot.ui.kit.call import Call
from bot.ui.kit.reply import Reply, escape


def rating(standing: Standing) -> str:
    return f"{whole(standing.rating)}{'?' * (standing.games < PROVISIONAL_GAMES)}"


def record(tally: Standing | Tally) -> str:
    return f"{tally.wins}W " + f"{tally.draws}D " * bool(tally.draws) + f"{tally.losses}L"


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
    named = page.season.number > 1 or page.season.is_closed
    title = f"{page.ladder.name} leaderboard" + f" · {page.season.name}" * named
    if not page.rows:
        how = "No games yet. Play one, then `/report win opponent:@them`. No sign-up is needed."
        return Reply(
            title, ["Nobody played in that season." if page.season.is_closed else how], page.rules
        )
    lines = [_row(row, row == page.own) for row in page.rows]
    if page.own and page.own not in page.rows:
        own = _row(page.own, True)
        lines = [own, "⋯", *lines] if 0 < page.own.rank < page.rows[0].rank else [*lines, "⋯", own]
    footer = [f"Page {page.page + 1} of {page.pages}"] * (page.pages > 1)
    footer += ["Final"] * page.season.is_closed + [page.rules]
    if any(row.standing.games < PROVISIONAL_GAMES for row in filter(None, [*page.rows, page.own])):
        footer.append(f"? under {PROVISIONAL_GAMES} games")
    if page.season.is_closed:
        footer.append(f"medals take {MEDAL_GAMES} games")
    if page.away:
        footer.append(f"{count(page.away, 'player')} away over {page.inactive_days} days")
    return Reply(title, lines, " · ".join(footer))


def _row(row: Row, is_own: bool) -> str:
    name = escape(row.player.name)
    doubt = f" ±{whole(row.deviation)}" if row.deviation else ""
    parts = [f"**{rating(row.standing)}**{doubt}", record(row.standing), *map(escape, row.badges)]
    return f"`{row.rank or '–':>2}` {f'__{name}__' if is_own else name} " + " · ".join(parts)


@action("board-page")
async def turn(call: Call, ladder: LadderId, season: int, everyone: int, page: int) -> None:
    await call.update(
        card(await call.read(standings.leaderboard, ladder, page, season, bool(everyone)))
    )


@action("board-browse")
async def browse(call: Call, ladder: LadderId) -> None:
    await call.send(replace(card(await call.read(standings.leaderboard, ladder)), private=True))
