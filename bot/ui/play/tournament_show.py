"""`/tournament show`."""

from bot.charts import tournaments as charts
from bot.charts.tournaments import Picture
from bot.pairing.chances import TitleChances
from bot.services.play.tournaments import outlook, views
from bot.services.play.tournaments.views import TournamentView
from bot.text import listing
from bot.ui.kit import cards
from bot.ui.kit.actions import action, button
from bot.ui.kit.call import Call
from bot.ui.kit.reply import Reply, escape
from bot.ui.play import leagues, tournament_cards, tournaments
from bot.wording.play import crosstables
from bot.wording.play import tournaments as words


async def show(call: Call, name: str | None) -> None:
    view, chances = await call.read(outlook.view_with_chances, name)
    if view.tournament.started_at is None:
        await cards.move(call, tournaments.panel(view.tournament.id))
        return
    picture = charts.picture(view)
    reply = _card(view, chances, picture)
    if picture is None:
        await call.send(reply)
        return
    kind = "bracket" if view.bracket else "crosstable"
    alt_text = f"The {kind}. {words.headline(view)} The As text button has it in words."
    chart = call.host.studio.draw(call.actor.server_id, picture.drawing, alt_text, picture.height)
    await call.send_with_chart(reply, chart)


@action("tournament-text")
async def as_text(call: Call, tournament: int) -> None:
    await call.send(_text(await call.read(views.view, tournament), 0))


@action("tournament-text-page")
async def turn(call: Call, tournament: int, page: int) -> None:
    await call.update(_text(await call.read(views.view, tournament), page))


def _card(view: TournamentView, chances: TitleChances | None, picture: Picture | None) -> Reply:
    tournament = view.tournament
    lines = [*tournament_cards.overview(view), *tournament_cards.standings(view)]
    if chances:
        lines += ["", "**Chance to win it**", *map(escape, crosstables.chances(view, chances))]
    if picture and (key := [f"Seed {it} is {words.name(view, it)}" for it in picture.unnamed]):
        lines += ["", f"*In the picture, {escape(listing(key, len(key)))}.*"]
    footer = words.rules(tournament)
    if picture and picture.is_partial:
        footer += " · As text has every result"
    row = [*leagues.buttons(view), button("As text", as_text.id(tournament.id))]
    return Reply(tournament_cards.title(view), lines, footer, rows=[row])


def _text(view: TournamentView, page: int) -> Reply:
    """Every result, on as many pages as it takes."""
    if view.bracket:
        lines, footer = tournament_cards.by_stage(view, view.games)[1:], ""
    else:
        lines, footer = list(map(escape, crosstables.crosstable(view))), crosstables.KEY
        lines += tournament_cards.by_stage(view, view.left, "To play: ")
    if view.tournament.state == "running":
        footer += " Chances come from simulations at today's ratings."
    whole = Reply(tournament_cards.title(view), lines, footer.strip())
    return tournaments.page_of(whole, page, lambda to: turn.id(view.tournament.id, to))
