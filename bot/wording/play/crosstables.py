"""A tournament's results and chances in words."""

from collections.abc import Mapping

from bot.pairing import tiebreaks
from bot.pairing.chances import TitleChances
from bot.pairing.meetings import Seed
from bot.pairing.tiebreaks import Contribution, Rank
from bot.services.play.tournaments import tables
from bot.services.play.tournaments.tables import Turn
from bot.services.play.tournaments.views import TournamentView
from bot.wording.play import tournaments as words

KEY = "+3 is a win against row 3, =3 a draw, −3 a loss, v3 a game to come, and F a forfeit."
_MISSED = "absent"

_SIGNS = {1: "+", 0.5: "=", 0: "−", None: "v"}
_GAMES = {1: "Beat {opponent}", 0.5: "Drew with {opponent}", 0: "Lost to {opponent}"}
_FORFEITS: dict[float, str] = {1: "{opponent} forfeited", 0: "Forfeited to {opponent}"}
_MARKS_TO_A_LINE = 5
_FAVOURITES = 4
_MOST_CHANCES = 8


def row_numbers(view: TournamentView) -> dict[Seed, int]:
    """Number the rows of the standings. Unlike places, these numbers are never shared."""
    return {rank.seed: number for number, rank in enumerate(view.ranks, 1)}


def mark(turn: Turn, rows: Mapping[Seed, int]) -> str:
    """Return a cell such as `+3`, `+3F` by forfeit, or `v3` for a game that is yet to count."""
    if turn.game.status == "skip":
        return "skip½" if turn.points else "skip"
    if not turn.opponent:
        return "bye"
    return f"{_SIGNS[turn.points]}{rows[turn.opponent]}{'F' if turn.is_forfeit else ''}"


def crosstable(view: TournamentView) -> list[list[str]]:
    """Return each entrant's lines: their points, results, deciding tie-breaks and performance.

    The lines are short enough that a phone wraps none but a long name.
    """
    rows = row_numbers(view)
    turns = tables.turns(view)
    performances = tables.performances(view)
    blocks = []
    for rank in view.ranks:
        lines = [f"{rows[rank.seed]}. {words.standing(view, rank)}"]
        by_round = dict.fromkeys(view.stages if view.tournament.format == "swiss" else (), _MISSED)
        by_round |= {turn.round: mark(turn, rows) for turn in turns[rank.seed]}
        marks = list(by_round.values())
        for start in range(0, len(marks), _MARKS_TO_A_LINE):
            lines.append(" ".join(marks[start : start + _MARKS_TO_A_LINE]))
        deciding = {other.ahead_by for other in view.ranks if other.points == rank.points}
        for name, value in rank.values.items():
            if name in deciding:
                lines.append(f"{words.TIE_BREAKS[name]}: {value:g}")
        if rank.seed in performances:
            lines.append(f"Performance: {performances[rank.seed]}")
        blocks.append(lines)
    return blocks


def working(view: TournamentView, rank: Rank) -> list[str]:
    """Return the lines that work out an entrant's tie-breaks, round by round."""
    own = tables.contributions(view, rank.seed)
    adjusted = _adjusted_rounds(view, own)
    turns = {turn.round: turn for turn in tables.turns(view)[rank.seed]}
    lines = []
    for part in own:
        event = _event(view, turns.get(part.round))
        figure = f"{part.strength:g} †" if part.round in adjusted else f"{part.strength:g}"
        lines.append(f"R{part.round} · {event}: {figure}")
    lines.append("")
    if "buchholz" in rank.values:
        buchholz, cut = rank.values["buchholz"], tiebreaks.strength_to_cut(own)
        lines.append(f"Buchholz, their sum: {buchholz:g}")
        lines.append(f"Cut 1: {buchholz:g} − {cut:g} = {rank.values['buchholz-cut-1']:g}")
    for_wins = sum(part.strength for part in own if part.points == 1)
    for_draws = sum(part.strength for part in own if part.points == 0.5)
    berger = rank.values["sonneborn-berger"]
    lines.append(f"Sonneborn-Berger: {for_wins:g} + ({for_draws:g} ÷ 2) = {berger:g}")
    return lines


def _event(view: TournamentView, turn: Turn | None) -> str:
    if turn is None:
        return "Absent"
    if turn.game.status == "skip":
        return "Skipped, for ½" if turn.points else "Skipped"
    if not turn.opponent:
        return "Bye"
    sentences = _FORFEITS if turn.is_forfeit else _GAMES
    return sentences[turn.points or 0].format(opponent=words.name(view, turn.opponent))


def _adjusted_rounds(view: TournamentView, parts: list[Contribution]) -> set[int]:
    """Return the rounds whose figure is anything but the real opponent's points."""
    points = {rank.seed: rank.points for rank in view.ranks}
    return {
        part.round for part in parts if not part.opponent or part.strength != points[part.opponent]
    }


def method(view: TournamentView, rank: Rank) -> list[str]:
    """Return the sentences that explain an entrant's tie-breaks."""
    berger = "Sonneborn-Berger adds the figures of your wins, and half those of your draws."
    if view.tournament.format != "swiss":
        order = "Equal points go by the games among the tied, and then by Sonneborn-Berger."
        return ["Each figure is that opponent's points.", berger, order]
    sentences = [
        "Each figure is that opponent's points, and Buchholz is their sum. Cut 1 leaves out the "
        "lowest, or the lowest round that you missed.",
        berger,
    ]
    if _adjusted_rounds(view, tables.contributions(view, rank.seed)):
        sentences.append(
            "† A round without a game counts as your own points, but as no more than the "
            "opponent's or, with none, half the rounds. An opponent who left gets ½ for each round "
            "since."
        )
    sentences.append(
        "Equal points go by cut 1, Buchholz, Sonneborn-Berger and the games among the tied."
    )
    return sentences


def chances(view: TournamentView, found: TitleChances) -> list[str]:
    """List the chances of the favourites, and of the leaders as far as there is room."""
    wanted = dict.fromkeys([*list(found.shares)[:_FAVOURITES], *view.leaders])
    shares = {seed: found.shares.get(seed, 0) for seed in wanted}
    shown = sorted(shares, key=lambda seed: -shares[seed])[:_MOST_CHANCES]
    return [f"{words.name(view, seed)} {_rounded(shares[seed])}" for seed in shown]


def _rounded(share: float) -> str:
    """Round a chance, but never to 0% or 100%, since a simulation can't show certainty."""
    if share < 0.01:
        return "under 1%"
    return "over 99%" if share > 0.99 else f"{share:.0%}"
