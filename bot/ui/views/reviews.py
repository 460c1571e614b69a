"""Review, the button on the figures of a year or a season."""

from bot.charts import reviews as pictures
from bot.charts.lettering import drawable
from bot.errors import Outdated
from bot.ids import OVERALL, LadderId, PlayerId
from bot.services.views import reviews
from bot.services.views.reviews import Review
from bot.services.views.stats import Stats
from bot.ui.kit.actions import action, button
from bot.ui.kit.call import Call
from bot.ui.kit.reply import Control, Reply, escape
from bot.wording import reviews as words

_YEARS = range(1000, 3000)


def buttons(figures: Stats) -> list[Control]:
    """Return the button, if the figures are of a year or a season in which something was played."""
    period = figures.period
    ladder = figures.ladder.id if figures.ladder else OVERALL
    player = figures.player.id if figures.player else PlayerId(0)
    if figures.plays and period.year:
        return [button("Review", of_year.id(ladder, player, period.year))]
    if figures.plays and period.season:
        return [button("Review", of_season.id(ladder, player, *period.season))]
    return []


@action("review-year")
async def of_year(call: Call, ladder: LadderId, player: PlayerId, year: int) -> None:
    if year not in _YEARS:
        raise Outdated("That button no longer works. Run `/stats` again.")
    await _send(call, await call.read(reviews.of_year, year, ladder, player))


@action("review-season")
async def of_season(
    call: Call, ladder: LadderId, player: PlayerId, owner: LadderId, number: int
) -> None:
    await _send(call, await call.read(reviews.of_season, (owner, number), ladder, player))


async def _send(call: Call, review: Review) -> None:
    """Send the picture. Its words stand in if it can't be drawn, or can't spell a name."""
    lines = words.lines(review)
    drawing, height = pictures.picture(review)
    uploads = await call.host.studio.draw(call.actor.server_id, drawing, " ".join(lines), height)
    is_enough = uploads and all(map(drawable, lines))
    footer = words.CHAMPION_NOTE if any(game.champions for game in review.games) else ""
    shown = [] if is_enough else list(map(escape, lines))
    await call.send(Reply(words.title(review), shown, footer, uploads=uploads))
