"""The words on a tournament's cards."""

from itertools import groupby

from bot.services.play.tournaments.state import Encounter
from bot.services.play.tournaments.views import Entries, TournamentView
from bot.text import count, listing, whole
from bot.ui.kit.reply import bold, escape
from bot.wording.play import tournaments as words

_NAMES_SHOWN = 40
_SEEDS_SHOWN = 16
_LEFT_SHOWN = 8
_RANKS_SHOWN = 5
_MEDALLISTS_SHOWN = 12


def title(view: Entries) -> str:
    return f"{view.tournament.name} · {view.ladder}"


def signing_up(view: Entries) -> list[str]:
    tournament = view.tournament
    if not view.names:
        return ["Nobody has entered yet. Press Join."]
    people = sum(len(entrant.players) for entrant in tournament.entrants)
    lines = [f"**{people} entered:** {escape(listing(view.names, _NAMES_SHOWN))}"]
    if people < tournament.team_size * len(view.names):
        lines.append("Those who entered alone are put in even teams at the start.")
    return lines


def seeds(view: Entries) -> list[str]:
    tournament = view.tournament
    if tournament.state == "cancelled":
        return ["Cancelled."]
    if tournament.state == "running":
        lines = ["**Under way.** `/tournament show` has the standings. Seeds, by rating:"]
    else:
        lines = ["**Over.** `/tournament show` has the standings. Seeds, by rating:"]
    for seed, entrant in enumerate(tournament.entrants[:_SEEDS_SHOWN], 1):
        lines.append(escape(f"{seed}. {words.name(view, seed)} {whole(entrant.rating)}"))
    return lines + _more(len(view.names) - _SEEDS_SHOWN)


def stage_lines(view: TournamentView, stage: int) -> list[str]:
    games = [game for game in view.games if game.pairing.stage == stage]
    lines = [escape(f"{board}. {words.game(view, game)}") for board, game in enumerate(games, 1)]
    if view.tournament.is_stopped:
        lines.insert(0, bold(words.headline(view)))
    return lines or ["Its games wait for earlier results."]


def overview(view: TournamentView) -> list[str]:
    """Say who leads or has won, and then what is left to play."""
    lines = [bold(words.headline(view)), *map(escape, filter(None, [words.early_end(view)]))]
    lines += by_stage(view, view.left[:_LEFT_SHOWN], "To play: ")
    later = view.left[_LEFT_SHOWN:]
    if later:
        lines.append(f"As text has {count(len(later), 'more game')}.")
    return [*lines, *map(escape, filter(None, [words.to_come(view), words.skipping(view)]))]


def by_stage(view: TournamentView, games: list[Encounter], heading: str = "") -> list[str]:
    lines = []
    for stage, group in groupby(games, lambda game: game.pairing.stage):
        lines += ["", bold(heading + view.stages[stage].name)]
        lines += [escape(words.game(view, game)) for game in group]
    return lines


def standings(view: TournamentView) -> list[str]:
    if view.bracket and not view.winners and view.tournament.state != "finished":
        return []
    shown = view.ranks[:_RANKS_SHOWN]
    lines = [escape(f"{rank.place}. {words.standing(view, rank)}") for rank in shown]
    return ["", "**Standings**", *lines, *_more(len(view.ranks) - len(shown))]


def podium(view: TournamentView) -> list[str]:
    if view.tournament.state == "running":
        return ["It has been reopened. `/tournament show` has what is left."]
    if view.tournament.state == "finished" and not view.winners and view.bracket:
        return [bold(words.headline(view)), *standings(view)]
    medallists = words.podium(view)
    return [
        bold(words.headline(view)),
        *map(escape, medallists[:_MEDALLISTS_SHOWN]),
        *_more(len(medallists) - _MEDALLISTS_SHOWN),
        *map(escape, filter(None, [words.early_end(view)])),
    ]


def _more(number: int, noun: str = "more entrant") -> list[str]:
    return [f"…and {count(number, noun)}."] if number > 0 else []
