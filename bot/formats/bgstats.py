"""The JSON that the BG Stats app exports, for a whole collection or a single play."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import compress
from typing import NamedTuple

import msgspec
from msgspec import Raw, Struct

from bot.errors import BadFile
from bot.formats import namesakes, ranking
from bot.formats.collector import Collector, Unusable
from bot.formats.dates import lone_date
from bot.formats.results import Person, Placing
from bot.rating.model import Coop
from bot.text import fold, quoted, spell_scores

_Id = int | str
_TERM = r"\d{1,15}(?:\.\d{1,15})?"
_SUM = re.compile(rf"[+-]?{_TERM}(?:[+-]{_TERM})*+")  # the app keeps a score as typed: 12+7-3
_COOPERATIVE_SCORING = (4, 6)  # undocumented, but nearly all such plays are of co-operative games
_TEAM_ROLE = re.compile(r"(?:^|/)([^/]*?\bteam\b[^/]*)")  # the app joins several roles with a slash
_NPC = re.compile(rb'"isNpc"\s*:\s*"?(?:1|true)')


class _Someone(Struct, rename="camel", kw_only=True):
    meta_data: Raw = Raw()  # an object, or JSON inside a string

    @property
    def is_npc(self) -> bool:
        """Return whether this is an automaton or a game master, who is left out of ratings."""
        return bool(_NPC.search(bytes(self.meta_data).replace(b"\\", b"")))


class _Player(_Someone, rename="camel"):
    id: _Id
    name: str | None = None
    is_anonymous: bool | None = None


class _Game(Struct, rename="camel"):
    id: _Id
    name: str | None = None
    cooperative: bool | None = None
    highest_wins: bool | None = None


class _Seat(_Someone, rename="camel"):
    player_ref_id: _Id
    winner: bool | None = None
    rank: int | None = None
    score: float | str | None = None
    team: _Id | None = None
    role: str | None = None


_Team = list[_Seat]


class _Play(Struct, rename="camel"):
    game_ref_id: _Id
    uuid: str | None = None
    play_date: str | None = None
    entry_date: str | None = None
    ignored: bool | None = None
    scoring_setting: int | None = None
    uses_teams: bool | None = None
    player_scores: list[_Seat] = []


class _Finish(NamedTuple):
    """The sides that have people on them, with their places and any scores."""

    teams: list[_Team]
    places: list[int]
    scores: list[float]
    coop: Coop | None = None


class _Export(Struct):
    players: list[_Player]
    games: list[_Game]
    plays: list[Raw]  # decoded one at a time, so that an odd play spoils only itself


def read_bgstats(text: str, collector: Collector) -> None:
    limits = collector.limits
    limits.require(text.count(","), limits.cells, "values")
    try:
        export = msgspec.json.decode(text, type=_Export, strict=False)
    except msgspec.ValidationError as error:
        raise BadFile(f"This JSON isn't a BG Stats export: {quoted(str(error))}.") from error
    except (msgspec.DecodeError, RecursionError) as error:
        raise BadFile(f"The JSON is cut off or damaged: {quoted(str(error))}.") from error
    limits.require(max(len(export.plays), len(export.games)), limits.matches, "matches")
    limits.require(len(export.players), limits.people, "players")
    collector.layout += [
        "A BG Stats export: winners come first, and ranks or scores order the rest.",
        "A line number is a play's position in the export.",
    ]
    plays = _Plays(export, collector)
    collector.layout += namesakes.describe(plays.renamed.values())
    for number, play in enumerate(export.plays, 1):
        plays.read(number, play)
        if collector.progress and number % 1024 == 0:
            collector.progress(number / len(export.plays))


class _Plays:
    def __init__(self, export: _Export, collector: Collector) -> None:
        self._collector = collector
        self._players = {str(player.id): player for player in export.players}
        self._games = {str(game.id): game for game in export.games}
        self._entrants: dict[_Id, Person | None] = {}
        self._decoder = msgspec.json.Decoder(_Play, strict=False)
        self._npcs = {key for key, player in self._players.items() if player.is_npc}
        self._cooperative_games = self._find_cooperative_games(export.plays)
        self.renamed = self._rename_namesakes(export.plays)

    def read(self, number: int, raw: Raw) -> None:
        try:
            play = self._decoder.decode(raw)
        except (msgspec.DecodeError, RecursionError) as error:
            self._collector.skip(number, f"The play can't be read: {quoted(str(error))}.")
            return
        game = self._games.get(str(play.game_ref_id))
        if game is None:
            self._collector.skip(number, "The play's game isn't in the export.")
            return
        try:
            self._add(number, play, game)
        except Unusable as fault:
            self._collector.skip(number, f"{fault} The game is {quoted(game.name or '?')}.")

    def _add(self, number: int, play: _Play, game: _Game) -> None:
        teams, places, scores, coop = self._finish(play, game)
        played = lone_date(play.play_date or "")
        if play.play_date and not played:
            raise Unusable(f"{quoted(play.play_date)} isn't a date.")
        lineups = [tuple(self._entrant(seat.player_ref_id) for seat in team) for team in teams]
        sides = tuple(map(Placing, places, lineups))
        name = self._collector.game(game.name or "")
        score = spell_scores(scores, places)
        identity = play.uuid or None
        roles = [
            (self._entrant(seat.player_ref_id), seat.role)
            for team in teams
            for seat in team
            if seat.role and not _TEAM_ROLE.search(fold(seat.role))
        ]
        self._collector.add(
            number, sides, played, name, score, identity, points=scores, coop=coop, picks=roles
        )

    def _finish(self, play: _Play, game: _Game) -> _Finish:
        if play.ignored:
            raise Unusable("The play is marked to be ignored.")
        teams = _teams(play)
        people = [[seat for seat in team if self._is_person(seat)] for team in teams]
        present = list(filter(None, people))
        scores = _scores(teams)
        won = {any(seat.winner for seat in team) for team in present}
        is_cooperative = game.cooperative or play.scoring_setting in _COOPERATIVE_SCORING
        has_traitors = play.uses_teams and won == {True, False}
        if (is_cooperative and not has_traitors) or len(present) < 2:
            return _against_the_game(present)
        is_tie = len(present) == 2 or len(set(scores)) == 1
        if str(game.id) in self._cooperative_games or (won == {True} and not is_tie):
            return _against_the_game(present)
        places = _places(teams, scores, game)
        places = list(compress(places, people))
        scores = list(compress(scores, people))
        if min(places) == max(places) > 1:
            raise Unusable("A non-player won, and nothing orders the others.")
        return _Finish(present, ranking.by_number(places, "lowest"), scores)

    def _find_cooperative_games(self, plays: list[Raw]) -> set[str]:
        """Return the ids of the games that seem co-operative.

        In such a game, everyone has won other than by a tie, and nobody ever beat another.
        """
        all_won: set[str] = set()
        contested: set[str] = set()
        for raw in plays:
            with suppress(msgspec.DecodeError, RecursionError):
                play = self._decoder.decode(raw)
                won = [bool(seat.winner) for seat in play.player_scores if self._is_person(seat)]
                scores = _scores([[seat] for seat in play.player_scores])
                is_tie = all(won) and len(set(scores)) == 1
                if len(won) < 2 or not any(won) or is_tie:
                    continue
                if all(won):
                    all_won.add(str(play.game_ref_id))
                else:
                    contested.add(str(play.game_ref_id))
        return all_won - contested

    def _is_person(self, seat: _Seat) -> bool:
        return not (seat.is_npc or str(seat.player_ref_id) in self._npcs)

    def _rename_namesakes(self, plays: list[Raw]) -> dict[str, str]:
        """Return new names, by id, for players who share a name.

        Whoever was logged in a contest first keeps the name, as in earlier exports.
        """
        names = {
            key: player.name or ""
            for key, player in self._players.items()
            if not player.is_anonymous
        }
        if not namesakes.new_names(names):
            return {}
        debuts: dict[str, tuple[bool, str]] = {}
        for raw in plays:
            with suppress(msgspec.DecodeError, RecursionError, KeyError, Unusable):
                play = self._decoder.decode(raw)
                teams, _, _, coop = self._finish(play, self._games[str(play.game_ref_id)])
                logged = (coop is not None, play.entry_date or play.play_date or "")
                for team in teams:
                    for seat in team:
                        key = str(seat.player_ref_id)
                        debuts[key] = min(logged, debuts.get(key, logged))
        in_order = sorted(debuts.keys() & names, key=lambda key: (debuts[key], len(key), key))
        return namesakes.new_names({key: names[key] for key in in_order})

    def _entrant(self, reference: _Id) -> Person | None:
        if reference not in self._entrants:
            player = self._players.get(str(reference))
            if player is None:
                raise Unusable("A player isn't in the export.")
            name = self.renamed.get(str(reference), player.name or "")
            person = None if player.is_anonymous else self._collector.person(name)
            self._entrants[reference] = person
        return self._entrants[reference]


def _teams(play: _Play) -> list[_Team]:
    """Group seats by team number, or else by a role such as Team 1, or else by their finish."""
    seats = play.player_scores
    if play.uses_teams and any(seat.team not in (None, "") for seat in seats):
        # A seat without a team is labelled by its position, and so plays alone.
        labels = [
            position if seat.team in (None, "") else str(seat.team)
            for position, seat in enumerate(seats)
        ]
        return _grouped(seats, labels)
    roles = []
    for seat in seats:
        team_role = _TEAM_ROLE.search(fold(seat.role or ""))
        if team_role:
            roles.append(team_role[1].strip())
    all_have_roles = len(roles) == len(seats)
    if all_have_roles and 1 < len(set(roles)) < len(seats):
        return _grouped(seats, roles)
    if not (play.uses_teams or all_have_roles):
        return [[seat] for seat in seats]
    share_scores = len({seat.score for seat in seats if seat.winner}) == 1
    finishes = [(bool(seat.winner), seat.rank, share_scores and seat.score) for seat in seats]
    return _grouped(seats, finishes)


def _grouped(seats: list[_Seat], labels: Sequence[object]) -> list[_Team]:
    teams: dict[object, _Team] = {}
    for label, seat in zip(labels, seats, strict=True):
        teams.setdefault(label, []).append(seat)
    return list(teams.values())


def _against_the_game(teams: Sequence[_Team]) -> _Finish:
    """Return the finish of a co-operative or solo play, in which everyone is on one side."""
    won = {any(seat.winner for seat in team) for team in teams}
    if len(won) != 1:
        raise Unusable("Only some won a co-operative play." if won else "No person played.")
    everyone = [seat for team in teams for seat in team]
    return _Finish([everyone], [1], _scores([everyone]), "won" if any(won) else "lost")


def _places(teams: Sequence[_Team], scores: Sequence[float], game: _Game) -> list[int]:
    won = [any(seat.winner for seat in team) for team in teams]
    if not any(won):
        raise Unusable("The play has no winner.")
    ranks = [min((seat.rank for seat in team if seat.rank), default=0) for team in teams]
    if all(ranks):
        return ranking.by_winners(won, ranks, "lowest")
    return ranking.by_winners(won, scores, "lowest" if game.highest_wins is False else "highest")


def _scores(teams: Sequence[_Team]) -> list[float]:
    """Return each side's score, or an empty list unless every side has one."""
    by_team = []
    for team in teams:
        known = [score for score in map(_score, team) if score is not None]
        if not known:
            return []
        by_team.append(known)
    return ranking.team_scores(by_team)


def _score(seat: _Seat) -> float | None:
    text = str(seat.score).replace(" ", "").replace(",", ".")
    if not _SUM.fullmatch(text):
        return None
    return sum(map(float, re.findall(f"-?{_TERM}", text)))
