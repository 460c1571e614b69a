"""The question of which game was played, for a report, the form and a challenge."""

from discord import ButtonStyle

from bot.ids import LadderId
from bot.services.reporting.which_game import AskWhichGame
from bot.text import listing, quoted, shorten
from bot.ui.kit import actions
from bot.ui.kit.actions import Action, button, menu
from bot.ui.kit.call import Call
from bot.ui.kit.reply import AMBER, Reply, bold, escape
from bot.ui.ladders.previews import cancel

_IN_MENU, _NEW_GAME = 0, -1  # the choices that are no ladder's id


def card(
    ask: AskWhichGame, answer: "Action[[int, int]]", question: str = "Which game was it?"
) -> Reply:
    """`answer` takes the draft and a choice, which `chosen` reads."""
    last_row = [button("Cancel", cancel.id(ask.draft))]
    if ask.unknown is None:
        games = [(ladder.name, ladder.id) for ladder in ask.offered]
        rows = [[menu("Game", answer.id(ask.draft, _IN_MENU), games)], last_row]
        lines = [bold(question), "For one that isn't listed, give its name as `ladder`."]
        return Reply(lines=lines, colour=AMBER, rows=rows, private=True)

    lines = [bold(f"There is no ladder called {quoted(ask.unknown)}.")]
    if ask.offered:
        names = listing([quoted(ladder.name) for ladder in ask.offered], last="or")
        lines.append(escape(f"Did you mean {names}?"))
    near = [
        button(f"Use {ladder.name}", answer.id(ask.draft, ladder.id), ButtonStyle.primary)
        for ladder in ask.offered
    ]
    if ask.may_add:
        style = ButtonStyle.secondary if near else ButtonStyle.success
        label = f"Add {shorten(ask.unknown, 60)} as a game"
        last_row.insert(0, button(label, answer.id(ask.draft, _NEW_GAME), style))
    return Reply(lines=lines, colour=AMBER, rows=[near, last_row], private=True)


def chosen(call: Call, choice: int) -> LadderId | None:
    """None: add the game that was typed."""
    if choice == _NEW_GAME:
        return None
    return LadderId(actions.number(call) if choice == _IN_MENU else choice)
