"""The questions that come before a change, and the buttons that answer them."""

from collections.abc import Sequence
from functools import singledispatch

from msgspec import Struct

from bot.services.admin.new_games import AreThoseTheGames, WhoseGames
from bot.services.admin.new_results import OnlyPicks
from bot.services.core.context import Answer
from bot.services.core.questions import Question
from bot.services.ladders.ladders import WhichLadder
from bot.services.ladders.picks import WhichPick
from bot.services.people.lineups import AreTheyTeams, AreTheyTied
from bot.services.people.strangers import SideAsRead, WhoIsThis
from bot.services.play.tournaments.rounds import ArePostponed
from bot.services.play.tournaments.starting import MayRunOut
from bot.services.recording.same_game import SameGame
from bot.services.recording.scores import TimesOrPoints, WhichScoreWins
from bot.services.recording.typed_games import GamesOrPoints
from bot.services.reporting.arranged_series import IsItTheSeries
from bot.services.reporting.lineup_reports import Unreadable
from bot.services.reporting.which_game import WhichGame
from bot.text import count, fold, listing, ordinal, quoted, shorten, shorten_middle
from bot.wording.play import tournaments

LABELS = {
    "ladder": "Use {name}",
    "listed-ladder": "{name}",
    "new-ladder": "Add {name} as a game",
    "member": "Use @{name}",
    "members": "Use these {number} members",
    "player": "Use {name}",
    "thats-me": "That's me",
    "one-is-me": "That's me: {name}",
    "tied": "They tied",
    "one-team": "They were a team",
    "by-taps": "Enter it by taps",
    "teammates": "{name}, as a team",
    "people": "Add {name}",
    "picked": "{name}",
    "pick": "Use {name}",
    "new-pick": "{name} is new",
    "only-picks": "Only the picks",
    "order-too": "The order too",
    "guest": "Add {name} as a guest",
    "guests": "Add {number} guests",
    "skip": "Skip {name}",
    "same-game": "Same game",
    "rematch": "Rematch",
    "next-game": "Next game",
    "fixture": "{name}",
    "gathering": "{name}",
    "friendly": "A friendly · {name}",
    "any-friendly": "A friendly",
    "teams": "{number} teams",
    "each-alone": "{number} separate players",
    "times": "Times",
    "points": "Points",
    "highest": "Highest wins",
    "lowest": "Lowest wins",
    "highest-time": "Highest wins",
    "lowest-time": "Lowest wins",
    "whole-series": "The whole series",
    "one-game": "One game",
    "more-games": "{number} more games",
    "so-many-games": "{number} games",
    "one-score": "One game, {name}",
    "the-games": "The games",
    "only-a-score": "Only a score",
    "series-winner": "{name}",
    "reading": "{name}",
    "change-columns": "Change columns",
    "update-sheet": "Update {name}",
    "new-games": "Add as new games",
    "rest-new": "Add the rest as new games",
    "void-gone": "Void them",
    "keep-gone": "Keep them",
    "add-equal": "Add the equal rows too",
    "skip-equal": "Leave the equal rows out",
    "row-same": "Same game",
    "row-different": "Another game",
    "rows-same": "All are the same",
    "rows-different": "All are other games",
    "reopen": "Reopen it",
    "skip-archived": "Leave its rows out",
    "link-namesakes": "Match names to members",
    "keep-guests": "Keep them as guests",
    "file-wins": "Take the file's version",
    "ours-wins": "Keep our version",
    "postpone": "Postpone and pair",
    "round-robin": "Round robin",
    "keep-swiss": "Start the Swiss",
}


_LABEL_LENGTH = 80
_SIDES_SHOWN = 8
_GAMES_SHOWN = 20
_WHAT_WINS = {  # The keys say which one wins, and whether they are times.
    ("highest", False): "In {ladder}, the highest score wins.",
    ("lowest", False): "In {ladder}, the lowest score wins.",
    ("highest", True): "In {ladder}, the highest time wins.",
    ("lowest", True): "In {ladder}, the lowest time wins.",
}
_WHY_RULED_OUT = {
    "unsettled": "It can't be the result of {game}, which has one that isn't settled.",
    "too-short": "It can't be the result of {game}, which has fewer games.",
    "closed": "It can't be the result of {game}, which was forfeited or called off.",
}
_HINT_WHEN_RULED_OUT = {
    "unsettled": (
        "To mend that result, cancel. Its reporter can press Undo, or a scorekeeper can use "
        "`/match edit`."
    ),
    "too-short": "The points of one game go in `score`.",
    "closed": "A scorekeeper can count a friendly for it, with `counts_for` in `/match edit`.",
}


class Worded(Struct, frozen=True):
    """A question as it is shown: its heading, the lines below that, and how it is answered."""

    question: str
    lines: list[str] = []
    hint: str = ""  # The hint may have `commands`, and has no user's text.
    # If the answers are too many for buttons, this is what their menu says.
    menu: str | None = None
    can_cancel: bool = True
    is_refusal: bool = False  # Then `question` is its cause, and may have `commands`.


def label(answer: Answer) -> str:
    template = LABELS[answer.kind]
    name = shorten_middle(answer.name, _LABEL_LENGTH - len(template.replace("{name}", "")))
    return template.format(number=answer.number, name=name)


@singledispatch
def words(question: Question) -> Worded:
    raise LookupError(f"{type(question).__name__} has no words.")


@words.register
def _which_ladder(question: WhichLadder) -> Worded:
    if question.unknown is None:
        hint = "For one that isn't listed, give its name as `ladder`."
        return Worded("Which game?", hint=hint, menu="Game")
    near = [quoted(answer.name) for answer in question.offered if answer.kind == "ladder"]
    lines = [f"Did you mean {listing(near, last='or')}?"] if near else []
    return Worded(f"There is no ladder called {quoted(question.unknown)}.", lines)


@words.register
def _who_is_this(question: WhoIsThis) -> Worded:
    def offered(*kinds: str) -> list[Answer]:
        return [answer for answer in question.offered if answer.kind in kinds]

    def typed(answer: Answer) -> str:
        return quoted(next(name for name in question.names if fold(name) in answer.about))

    lines = []
    members = [f"@{answer.name}" for answer in offered("member")]
    if members:
        lines.append(f"Did you mean {listing(members)}, from this server?")
    if question.shared:
        lines.append(f"Several members are called {listing([*map(quoted, question.shared)])}.")
    near = offered("player")
    if near:
        names = listing([answer.name for answer in near], last="or")
        lines.append(f"By {typed(near[0])}, did you mean {names}?")
    for answer in offered("teammates", "people"):
        lines.append(f"{typed(answer)} reads as several people.")
    lines += _as_read(question.match)
    hint = "A guest plays without Discord. For any other member, cancel and mention them with @."
    if question.has_picks:
        hint = "If that is part of a pick, cancel and use brackets: `me (Rosalina & Luma)`."
    unknown = listing([quoted(name) for name in question.names], 20, "or")
    return Worded(f"No player here is called {unknown}.", lines, "" if offered("skip") else hint)


def _as_read(match: Sequence[SideAsRead]) -> list[str]:
    """Return the lines that show a match as it would be recorded."""
    lines = ["As it stands, this would be recorded:"] if match else []
    for side in match[:_SIDES_SHOWN]:
        names = shorten(" + ".join(side.names), 150)
        if side.score is not None:
            lines.append(f"{names}: {side.score}")
        elif len(match) == 1:
            lines.append(f"{names}, against the game")
        else:
            lines.append(f"{ordinal(side.place)}: {names}")
    if len(match) > _SIDES_SHOWN:
        lines.append(f"…and {len(match) - _SIDES_SHOWN} more")
    return lines


@words.register
def _unreadable(question: Unreadable) -> Worded:
    return Worded(question.cause, can_cancel=False, is_refusal=True)


@words.register
def _are_they_tied(question: AreTheyTied) -> Worded:
    return Worded(f"Did {listing(question.names, 6)} tie, or were they a team?")


@words.register
def _which_pick(question: WhichPick) -> Worded:
    near = [quoted(answer.name) for answer in question.offered if answer.kind == "pick"]
    lines = [f"Did you mean {listing(near, last='or')}?"]
    return Worded(f"Nobody has played as {quoted(question.typed)} here yet.", lines)


@words.register
def _only_picks(question: OnlyPicks) -> Worded:
    return Worded("Is that a new order too?", ["Its players finished in another order."])


@words.register
def _same_game(question: SameGame) -> Worded:
    when = _ago(question.seconds_ago)
    reporter, number, ladder = question.reporter, question.number, question.ladder
    if question.tally:
        wins, losses = question.tally
        line = (
            f"{reporter} reported a series of {wins}–{losses} {when}, "
            f"as match {number} on {ladder}."
        )
    else:
        line = f"{reporter} reported this result {when}, as match {number} on {ladder}."
    if question.is_in_open_series:
        return Worded("The same game, or the next one?", [line], can_cancel=False)
    return Worded("The same game, or a rematch?", [line], can_cancel=False)


def _ago(seconds: int) -> str:
    for unit, length in (("day", 86_400), ("hour", 3600)):
        if seconds >= 2 * length:
            return f"{count(seconds // length, unit)} ago"
    return f"{count(seconds // 60, 'minute')} ago" if seconds >= 60 else "just now"


@words.register
def _which_game(question: WhichGame) -> Worded:
    lines = []
    hints = {}
    for caption, obstacle in question.ruled_out:
        lines.append(_WHY_RULED_OUT[obstacle].format(game=quoted(caption)))
        hints[obstacle] = _HINT_WHEN_RULED_OUT[obstacle]
    has_games = any(answer.kind in ("fixture", "gathering") for answer in question.offered)
    asked = "Was this one of these games?" if has_games else "Was this a friendly?"
    return Worded(asked, lines, " ".join(hints.values()))


@words.register
def _whole_series(question: IsItTheSeries) -> Worded:
    wins, losses = question.tally
    lines = [f"This is a best of {question.best_of}, and that reads as {wins}–{losses} in games."]
    if question.games_so_far:
        lines.append(f"Its card already has {count(question.games_so_far, 'game')}.")
    return Worded("Is that the whole series?", lines)


@words.register
def _games_or_points(question: GamesOrPoints) -> Worded:
    wins, losses = question.tally
    line = f"{wins}–{losses} may be the points of one game. In a series, each game is rated."
    return Worded(f"Was that {wins + losses} games?", [line])


@words.register
def _are_those_the_games(question: AreThoseTheGames) -> Worded:
    if len(question.offered) == 1:
        line = f"{quoted(question.typed)} can't be the games that each side won."
        return Worded("Make this series a single game?", [line])
    line = "The games of a series are each rated. A score moves no rating."
    return Worded(f"Is {quoted(question.typed)} the games that each side won?", [line])


@words.register
def _whose_games(question: WhoseGames) -> Worded:
    return Worded("Who won?", [f"{quoted(question.typed)} could be either side's games."])


@words.register
def _which_score_wins(question: WhichScoreWins) -> Worded:
    lines = []
    for ladder, best in question.ladders.items():
        lines.append(_WHAT_WINS[best, question.is_timed].format(ladder=ladder))
    asked = "Which time wins?" if question.is_timed else "Which score wins?"
    return Worded(asked, lines or ["A report that says so is still waiting to count."])


@words.register
def _times_or_points(question: TimesOrPoints) -> Worded:
    if question.had_times:
        line = f"The last scores on {question.ladder} were times. As times, these are seconds."
    else:
        line = f"The last scores on {question.ladder} were points. As points, 1:30 is 90."
    hint = "If it was another game, cancel and give its `ladder`."
    if question.had_times:
        hint += " A time with its minutes, such as `0:58.2`, isn't asked about."
    return Worded("Are those times, or points?", [line], hint)


@words.register
def _are_they_teams(question: AreTheyTeams) -> Worded:
    lines = ["Some of these players have commas between them, and some only spaces."]
    return Worded("Teams, or separate players?", lines, "`a + b, c + d` is always teams.")


@words.register
def _are_postponed(question: ArePostponed) -> Worded:
    view = question.view
    lines = []
    for game in view.left[:_GAMES_SHOWN]:
        lines.append(f"Round {game.pairing.stage}: {tournaments.game(view, game)}")
    if len(view.left) > _GAMES_SHOWN:
        lines.append(f"…and {len(view.left) - _GAMES_SHOWN} more")
    asked = f"Pair round {len(view.stages) + 1} with {count(len(view.left), 'game')} still open?"
    hint = (
        "An open game counts as a draw for this pairing only. It stays in My games, and counts in "
        "full once it is played. `/tournament forfeit` decides one that never will be."
    )
    return Worded(asked, lines, hint)


@words.register
def _may_run_out(question: MayRunOut) -> Worded:
    entrants, rounds = question.entrants, question.rounds
    if question.is_certain:
        asked = f"{entrants} entrants can't play {rounds} Swiss rounds."
    else:
        asked = (
            f"{entrants} entrants may run out of pairings before {rounds} Swiss rounds are played."
        )
    lines = [
        "A Swiss never pairs two people twice, and ends early when no such round is left.",
        f"In a round robin everyone meets everyone, in {question.all_play_all} rounds. Its games "
        "can be played in any order.",
    ]
    return Worded(asked, lines)
