"""`/tournament show`."""

from bot.services.play.tournaments import views
from bot.ui.kit import cards
from bot.ui.kit.call import Call
from bot.ui.kit.reply import Reply
from bot.ui.play import tournament_cards, tournaments
from bot.wording import tournaments as words


async def show(call: Call, name: str | None) -> None:
    view = await call.read(views.view, name)
    tournament = view.tournament
    if tournament.started_at is None:
        await cards.move(call, tournaments.panel(tournament.id))
        return
    lines = [*tournament_cards.overview(view), *tournament_cards.standings(view)]
    row = tournaments.my_game_row(tournament)
    await call.send(Reply(tournament_cards.title(view), lines, words.rules(tournament), rows=[row]))
