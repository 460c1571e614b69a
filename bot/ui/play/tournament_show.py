"""The card of `/tournament show`, and the pages of text behind it."""

from dataclasses import replace

from bot.charts import tournaments as charts
from bot.charts.tournaments import Picture
from bot.errors import Outdated
from bot.pairing.chances import TitleChances
from bot.pairing.meetings import Seed
from bot.services.play.tournaments import outlook, views
from bot.services.play.tournaments.views import TournamentView
from bot.text import listing
from bot.ui.kit import actions, cards
from bot.ui.kit.actions import action, button, menu
from bot.ui.kit.call import Call
from bot.ui.kit.reply import Reply, bold, escape
from bot.ui.play import leagues, tournament_cards, tournaments
from bot.wording.play import crosstables
from bot.wording.play import tournaments as words

_IN_MENU = 25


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
    view, own_seed = await call.read(views.view_with_own_seed, tournament)
    await call.send(_text(view, own_seed, 0))


@action("tournament-text-page")
async def turn(call: Call, tournament: int, page: int) -> None:
    view, own_seed = await call.read(views.view_with_own_seed, tournament)
    await call.update(_text(view, own_seed, page))


@action("tournament-tie-breaks")
async def tie_breaks(call: Call, tournament: int, seed: int) -> None:
    await call.update(_working(await call.read(views.view, tournament), seed))


@action("tournament-tie-breaks-of")
async def tie_breaks_of(call: Call, tournament: int) -> None:
    await call.update(_working(await call.read(views.view, tournament), actions.number(call)))


def _card(view: TournamentView, chances: TitleChances | None, picture: Picture | None) -> Reply:
    tournament = view.tournament
    lines = [*tournament_cards.overview(view), *tournament_cards.standings(view)]
    if chances:
        lines += ["", "**Chance to win it**", *map(escape, crosstables.chances(view, chances))]
    if picture and picture.unnamed:
        key = [f"Seed {seed} is {words.name(view, seed)}" for seed in picture.unnamed]
        lines += ["", f"*In the picture, {escape(listing(key, len(key)))}.*"]
    footer = words.rules(tournament)
    if picture and picture.is_partial:
        footer += " · As text has every result"
    row = [*leagues.buttons(view), button("As text", as_text.id(tournament.id))]
    return Reply(tournament_cards.title(view), lines, footer, rows=[row])


def _text(view: TournamentView, own_seed: Seed | None, page: int) -> Reply:
    """Return a page of the list of every result."""
    number = view.tournament.id
    if view.bracket:
        lines, footer = tournament_cards.by_stage(view, view.games)[1:], ""
    else:
        lines, footer = [], f"{crosstables.KEY} The button below explains the tie-breaks."
        for heading, *details in crosstables.crosstable(view):
            lines.append("\n".join([bold(heading), *map(escape, details)]))
        lines += tournament_cards.by_stage(view, view.left, "To play: ")
    if view.tournament.state == "running":
        footer += " Chances come from simulations at today's ratings."
    whole = Reply(tournament_cards.title(view), lines, footer.strip())
    reply = tournaments.page_of(whole, page, lambda to: turn.id(number, to))
    if view.bracket or not view.ranks:
        return reply
    label = "My tie-breaks" if own_seed else "Tie-breaks"
    explain = button(label, tie_breaks.id(number, own_seed or view.ranks[0].seed))
    return replace(reply, rows=[*reply.rows, [explain]])


def _working(view: TournamentView, seed: Seed) -> Reply:
    """Return one entrant's tie-breaks worked out, with a menu of those near them in the table."""
    seeds = [rank.seed for rank in view.ranks]
    if view.bracket or seed not in seeds:
        raise Outdated("That entrant has no tie-breaks here.")
    position = seeds.index(seed)
    rank = view.ranks[position]
    lines = [bold(f"{position + 1}. {words.standing(view, rank)}")]
    lines += map(escape, crosstables.working(view, rank))
    lines += ["", *(f"*{escape(sentence)}*" for sentence in crosstables.method(view, rank))]
    first = max(0, min(position - _IN_MENU // 2, len(seeds) - _IN_MENU))
    nearby = list(enumerate(seeds, 1))[first : first + _IN_MENU]
    options = [(f"{row}. {view.name(other)}", other) for row, other in nearby]
    number = view.tournament.id
    rows = [
        [menu("Someone else's", tie_breaks_of.id(number), options)],
        [button("Back", turn.id(number, 0))],
    ]
    return Reply(tournament_cards.title(view), lines, rows=rows, private=True)
