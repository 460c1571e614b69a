"""What a match looks like: its card, and the arithmetic behind it."""

import math
from collections.abc import Sequence

from bot.rating import systems
from bot.rating.model import Rules
from bot.services.recording import pacing, states
from bot.services.views.matches import Explanation, GameView, MatchView, SeatView, SideView
from bot.services.views.named_results import score_note
from bot.store.records import Player
from bot.text import day_text, listing, ordinal, percent, shorten, signed, whole
from bot.ui.kit.reply import AMBER, GREEN, GREY, RED, Control, Reply, bold, escape
from bot.wording import arithmetic, results

_COLOURS = {"counted": GREEN, "pending": AMBER, "disputed": RED, "void": GREY, "expired": GREY}
_UPSET_BELOW = 0.4
_SEATS_ON_CARD = 30
_CONFIRMERS_NAMED = 4
_OVERALL_CHANGES_SHOWN = 8
_SCORES_ON_CARD = 12
_UNRATED = "A play against the game moves no rating."
_NOTES_PER_PAGE = 5
_SEATS_PER_PAGE = 10


def card(view: MatchView, rows: Sequence[Sequence[Control]] = ()) -> Reply:
    lines = [_headline(view), *(_games(view) if view.match.games else _scores(view))]
    if view.match.coop:
        if len(view.match.players) > results.TEAMMATES_NAMED:
            lines.append(_names(view.sides[0], _SEATS_ON_CARD))
        lines.append(status(view) or _UNRATED)
    elif view.state == "counted":
        seats = [(side, seat) for side in view.sides for seat in side.seats]
        lines += [_place(view, side) + move(seat) for side, seat in seats[:_SEATS_ON_CARD]]
        more = len(seats) - _SEATS_ON_CARD
        if more > 0:
            lines.append(f"…and {more} more in `/match show id:{view.match.number}`")
        lines += overall_changes(view, [seat for _, seat in seats])
        lines += _remarks(view)
    else:
        if len(view.sides) > 2 or len(view.match.players) > 8:
            lines += [_place(view, side) + _names(side) for side in view.sides[:_SEATS_ON_CARD]]
        lines.append(status(view))
    if view.ruling:
        lines.append(escape(f"{results.note(view.ruling)}."))
    footer = []
    if view.is_backdated:
        footer.append(f"Played {day_text(view.day)}")
    if view.reporter:
        footer.append(f"Reported by {view.reporter.name}")
    return Reply(_title(view), lines, " · ".join(footer), _COLOURS[view.state], rows)


def status(view: MatchView) -> str:
    """Say why a match doesn't count, and what would change that. A counted match gives ""."""
    match view.state:
        case "pending":
            return _awaiting(view)
        case "disputed" if view.match.organiser_ruling:
            disputers = listing(_escaped(view.disputers))
            return (
                f"The organiser's ruling is disputed by {disputers}. The match is out of the "
                "ratings until they retract, or a scorekeeper rules."
            )
        case "disputed" if view.match.coop:
            return (
                f"Disputed by {listing(_escaped(view.disputers))}. It doesn't count until "
                "they retract, the reporter undoes it or a scorekeeper rules."
            )
        case "disputed":
            return (
                f"Disputed by {listing(_escaped(view.disputers))}. It is out of the ratings until "
                "they retract, the reporter undoes it or a scorekeeper rules."
            )
        case "void" if view.match.coop:
            return "Void: it is as if it was never played."
        case "void":
            return "Void: the ratings are as if it was never played."
        case "expired":
            text = "Expired: nobody confirmed it in 48 hours, so it doesn't count."
            if view.grace_end:
                return f"{text} A scorekeeper can still count it until <t:{view.grace_end}:D>."
            return text
    return ""


def _awaiting(view: MatchView) -> str:
    """Say who can confirm a pending match, and what happens if nobody does."""
    members = _escaped([player for player in view.confirmers if player.discord_id])
    names = ", ".join(members[:_CONFIRMERS_NAMED])
    if not members:
        who = "Counts once a scorekeeper confirms."
    elif len(members) <= _CONFIRMERS_NAMED:
        who = f"Counts once {names} or a scorekeeper confirms."
    else:
        who = f"Counts once {names}, another player or a scorekeeper confirms."

    deadline = view.match.reported_at + states.SETTLING_TIME
    if view.match.stands_unopposed:
        return f"{who} It also counts <t:{deadline}:R> if nobody disputes it."
    text = f"{who} Expires <t:{deadline}:R>."
    if view.match.needs_scorekeeper:
        return f"These opponents have over {pacing.GAMES_A_DAY} games in a day. {text}"
    return text


def explanation_pages(explained: Explanation) -> int:
    seats, notes = len(_seats_explained(explained.view)), len(explained.notes)
    return max(math.ceil(seats / _SEATS_PER_PAGE), math.ceil(notes / _NOTES_PER_PAGE))


def _seats_explained(view: MatchView) -> list[tuple[int, SideView, SeatView]]:
    """List each seat of each game, with the game's index and the seat's side."""
    seats = []
    for index, game in enumerate(view.games):
        for side in game.sides:
            seats += [(index, side, seat) for seat in side.seats]
    return seats


def explanation(explained: Explanation, page: int, rows: Sequence[Sequence[Control]]) -> Reply:
    view, rules = explained.view, explained.rules[-1]
    seats = _seats_explained(view)
    lines = [_headline(view), *([] if view.match.games else _scores(view))]
    lines += filter(None, [status(view)])
    if view.match.is_order_made_up:
        lines.append("Only the totals are known, so the loser's games are spread evenly.")
    shown = seats[page * _SEATS_PER_PAGE :][:_SEATS_PER_PAGE]
    if view.match.coop:
        if len(seats) > results.TEAMMATES_NAMED:
            lines.append(listing(_escaped([seat.player for _, _, seat in shown])))
        lines.append(_UNRATED)
        shown = []
    previous_game, previous_side = None, None
    for index, side, seat in shown:
        game = view.games[index]
        if view.match.games and index != previous_game:
            lines += ["", _game_heading(index, game)]
        if side is not previous_side and not view.match.games:
            lines += ["", _side_going_in(side, rules)]
        if view.state == "counted":
            line = _arithmetic(view, side, seat, explained.rules[index])
            if seat.step or line != lines[-1]:  # Anonymous teammates share one line.
                lines.append(line)
        previous_game, previous_side = index, side
    if shown and view.state == "counted":
        lines += ["", *(f"*{line}*" for line in arithmetic.method(view.sides, rules))]
    notes = explained.notes[page * _NOTES_PER_PAGE :][:_NOTES_PER_PAGE]
    lines += ["", *(f"<t:{note.at}:f> {escape(results.note(note))}" for note in notes)]
    played = f"Played {day_text(view.day)}" if view.day else "Undated"
    footer = played if view.match.coop else f"{played} · {systems.describe(rules)}"
    return Reply(_title(view), lines, footer, _COLOURS[view.state], rows)


def _game_heading(index: int, game: GameView) -> str:
    details = filter(None, [game.score, *results.scores(game.result, _SCORES_ON_CARD)])
    heading = bold(f"Game {index + 1}: {results.headline(game.result)}")
    return " · ".join([heading, *(escape(shorten(detail, 100)) for detail in details)])


def _games(view: MatchView) -> list[str]:
    """Return the lines for a series: its games in order, and what each player played as."""
    played_as: dict[str, dict[str, None]] = {}
    for game in view.games:
        for side in game.result:
            for name, pick in zip(side.names, side.picks, strict=False):
                if pick:
                    played_as.setdefault(name, {})[pick] = None
    picks = " · ".join(f"{name} as {listing(list(own), 3)}" for name, own in played_as.items())
    lines = [results.game_by_game(view.result[0]), shorten(picks, 500)]
    return [escape(line) for line in lines if line]


def _title(view: MatchView) -> str:
    return f"Match {view.match.number} · {view.ladder}"


def _headline(view: MatchView) -> str:
    result, score = bold(results.headline(view.result)), score_note(view.match)
    text = f"{result} · {escape(score)}" if score else result
    return f"~~{text}~~" if view.state in ("void", "expired") else text


def _scores(view: MatchView) -> list[str]:
    scores = " · ".join(results.scores(view.result, _SCORES_ON_CARD))
    if view.best:
        scores += " (highest wins)" if view.best == "highest" else " (lowest wins)"
    return [escape(scores)] if scores else []


def _place(view: MatchView, side: SideView) -> str:
    return f"`{ordinal(side.place)}` " if len(view.sides) > 2 else ""


def _names(side: SideView, limit: int = 6) -> str:
    return listing(_escaped([seat.player for seat in side.seats]), limit)


def _escaped(players: Sequence[Player]) -> list[str]:
    return [escape(player.name) for player in players]


def move(seat: SeatView) -> str:
    """Return a player's line on a card: their rating before and after, and their rank."""
    name, step = escape(seat.player.name), seat.step
    if step is None:
        return name
    change = signed(step.rating - step.before)
    before = "" if seat.is_interrupted else f"{whole(step.before)} → "
    line = f"{name} {before}**{whole(step.rating)}** ({change})"
    if seat.rank is None:
        return line
    if seat.previous_rank == seat.rank:
        return f"{line} · still {ordinal(seat.rank)}"
    rank = ordinal(seat.rank)
    if not seat.previous_rank:
        return f"{line} · {rank}"
    if seat.previous_rank > seat.rank:
        return f"{line} · {rank}, up {seat.previous_rank - seat.rank}"
    return f"{line} · {rank}, down {seat.rank - seat.previous_rank}"


def overall_changes(view: MatchView, seats: Sequence[SeatView]) -> list[str]:
    changes = [
        f"{seat.player.name} {signed(seat.overall_change)}"
        for seat in seats
        if seat.overall_change is not None
    ]
    if len(changes) > _OVERALL_CHANGES_SHOWN:
        changes[_OVERALL_CHANGES_SHOWN:] = ["…"]
    return [escape(f"{view.overall}: {', '.join(changes)}")] if changes else []


def _remarks(view: MatchView) -> list[str]:
    lines = []
    winners = view.sides[0].seats
    step = next((seat.step for seat in winners if seat.step), None)
    if view.match.games:
        has_winner = view.sides[0].place != view.sides[1].place
        if step and has_winner and step.rating < step.before:
            lines.append("Each game is rated, and the ratings expected a wider margin.")
    elif step and step.score == 1 and step.expected < _UPSET_BELOW:
        expected = percent(step.expected)
        if len(winners) == 1:
            winner = escape(winners[0].player.name)
            lines.append(f"An upset: {winner}'s expected score was {expected}.")
        else:
            lines.append(f"An upset: the winners' expected score was {expected}.")
    return lines + promotions([seat for side in view.sides for seat in side.seats])


def promotions(seats: Sequence[SeatView]) -> list[str]:
    return [
        f"🏅 {escape(seat.player.name)} reaches {bold(_tiers(seat))}."
        for seat in seats
        if seat.promoted_to
    ]


def _tiers(seat: SeatView) -> str:
    names = [
        f"{reached.tier} on {reached.ladder}" if reached.ladder else reached.tier
        for reached in seat.promoted_to
    ]
    return listing(names)


def _side_going_in(side: SideView, rules: Rules) -> str:
    heading = f"`{ordinal(side.place)}` **{_names(side)}**"
    going_in = arithmetic.going_in(side, rules)
    return f"{heading}, {going_in[0]}\n{going_in[1]}" if going_in else heading


def _arithmetic(view: MatchView, side: SideView, seat: SeatView, rules: Rules) -> str:
    step = seat.step
    if step is None:
        return arithmetic.UNRATED_SEAT
    name = f"{escape(seat.player.name)} " if len(side.seats) > 1 or view.match.games else ""
    working = arithmetic.working(view.sides, side, step, rules)
    return f"{name}{whole(step.before)} → **{whole(step.rating)}**: {working}"
