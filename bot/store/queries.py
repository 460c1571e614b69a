"""Finding a server's players, matches and events."""

from collections.abc import Collection

from bot.ids import DiscordId, LadderId, MatchId, PlayerId
from bot.rating.model import BEGINNING, Sides
from bot.store.cards import CardQueries
from bot.store.play import PlayQueries
from bot.store.ratings import RATED
from bot.store.records import Event, Ladder, Match, OldNumber, Player, Record
from bot.store.tables import LISTED, to_json
from bot.store.tournaments import TournamentQueries

_RECENT = 2000  # matches
_SEATS = f"""EXISTS (SELECT 1 FROM json_each(sides) side, json_each(side.value, '$[1]') seat
                    WHERE seat.value {LISTED})"""


class Store(CardQueries, PlayQueries, TournamentQueries):
    """Every query that gives records. Each sees what is staged as if it were stored."""

    # Players

    def players(self, ids: Collection[PlayerId]) -> list[Player]:
        return self.with_ids(Player, ids)

    def member(self, discord_id: DiscordId) -> Player | None:
        found = self._select(Player, "AND discord_id = ?", discord_id, index="players_by_member")
        return found[0] if found else None

    def players_named(self, folded: str) -> list[Player]:
        clauses = "AND folded = ? AND NOT forgotten"
        return self._select(Player, clauses, folded, index="players_by_name")

    def namesakes(self, folded: Collection[str]) -> list[Player]:
        clauses = f"AND folded {LISTED}"
        return self._select(Player, clauses, to_json(list(folded)), index="players_by_name")

    def players_around(self, folded: str, each_way: int) -> list[Player]:
        """Return a name's neighbours in alphabetical order. In most servers, that is everyone."""
        found = []
        for side in ("< ? ORDER BY folded DESC", ">= ? ORDER BY folded"):
            clauses = f"AND NOT forgotten AND folded {side}"
            found += self._select(Player, clauses, folded, index="players_by_name", limit=each_way)
        return found

    def search_players(
        self, folded: str, limit: int, *, merged: bool = False, with_guests: bool = True
    ) -> list[Player]:
        """List the players whose name holds a text: those that start with it first, then guests."""
        clauses = """
            AND instr(folded, ?2) AND NOT forgotten AND (merged_into IS NOT NULL) = ?3
            AND (?4 OR discord_id IS NOT NULL)
            ORDER BY instr(folded, ?2) > 1, discord_id IS NOT NULL, folded"""
        return self._select(Player, clauses, folded, merged, with_guests, limit=limit)

    def guests(self) -> list[Player]:
        """List the unlinked guests, with whoever played last first."""
        clauses = """
            AND discord_id IS NULL AND merged_into IS NULL AND NOT forgotten AND NOT hidden
            ORDER BY (SELECT max(last_played) FROM standings INDEXED BY standings_by_player
                      WHERE server_id = ?1 AND player = players.id) DESC, id"""
        return self._select(Player, clauses)

    # Ladders

    def ladder_spelt(self, name: str) -> Ladder | None:
        """Return the one with just this name, but for the case of its ASCII letters."""
        found = self._select(Ladder, "AND name = ? COLLATE NOCASE", name, index="ladders_by_name")
        return found[0] if found else None

    def events(self, ladder: LadderId, *kinds: str, since: int = BEGINNING) -> list[Event]:
        """Return the events in force of the given kinds, in log order."""
        clauses = f"AND ladder = ? AND kind {LISTED} AND at >= ? AND NOT void ORDER BY at, seq"
        return self._select(
            Event,
            clauses,
            ladder,
            to_json(kinds),
            since,
            index="events_log",
            may_fit=lambda event: event.ladder == ladder,
        )

    # Matches

    def matches(self, numbers: Collection[MatchId]) -> dict[MatchId, Match]:
        return {match.number: match for match in self.with_ids(Match, numbers)}

    def matches_between(self, first: MatchId, last: MatchId) -> list[Match]:
        return self._select(Match, "AND number BETWEEN ? AND ? ORDER BY number", first, last)

    def matches_after(self, number: MatchId, limit: int) -> list[Match]:
        return self._select(Match, "AND number > ? ORDER BY number", number, limit=limit)

    def last_id(self, kind: type[Record]) -> int:
        """Return the highest id in use.

        A game's old number counts, since it leads to its series.
        """
        last = super().last_id(kind)
        return max(last, super().last_id(OldNumber)) if kind is Match else last

    def matches_at(self, at: int) -> list[Match]:
        """List the matches of any status and ladder that end in this very second, in order."""
        return self._select(Match, "AND at = ? ORDER BY seq", at)

    def matches_on(self, ladder: LadderId) -> list[Match]:
        """List a ladder's matches of any status, with those that were imported to it and moved."""
        return self._select(Match, "AND ? IN (ladder, source_ladder) ORDER BY number", ladder)

    def matches_of(self, players: Collection[PlayerId]) -> list[Match]:
        """List the matches of any status in which one of the players has a seat."""
        return self._select(Match, f"AND {_SEATS} ORDER BY number", to_json(list(players)))

    def matches_with_text(self, containing: str) -> list[Match]:
        clauses = "AND (instr(score, ?2) OR instr(picks, ?2) OR instr(games, ?2))"
        return self._select(Match, clauses, containing)

    def hidden(self) -> list[Player]:
        return self._select(Player, "AND hidden AND NOT forgotten")

    def latest_rated(self, ladder: LadderId, limit: int) -> list[Match]:
        clauses = f"AND ladder = ? AND {RATED} ORDER BY at DESC, seq DESC"
        return self._select(Match, clauses, ladder, index="matches_log", limit=limit)

    def latest_table(self, players: Collection[PlayerId]) -> Match | None:
        """Return the latest recent match that one of the players sat in or reported."""
        condition = f"({_SEATS} OR reporter {LISTED})"
        return self._latest_recent(condition, to_json(list(players)), to_json(list(players)))

    def latest_together(
        self, players: Collection[PlayerId], others: Collection[PlayerId]
    ) -> Match | None:
        """Return the latest recent match in which one of each group had a seat."""
        condition = f"{_SEATS} AND {_SEATS}"
        return self._latest_recent(condition, to_json(list(players)), to_json(list(others)))

    def _latest_recent(self, condition: str, *values: object) -> Match | None:
        clauses = f"""AND number > ? AND status != 'void' AND {condition}
                      ORDER BY at DESC, seq DESC"""
        found = self._select(Match, clauses, self.last_id(Match) - _RECENT, *values, limit=1)
        return found[0] if found else None

    def latest_scored(self, ladder: LadderId, timed: bool, limit: int) -> list[Match]:
        clauses = """AND ladder = ? AND timed = ? AND status = 'counted' AND points != '[]'
                     ORDER BY at DESC, seq DESC"""
        return self._select(Match, clauses, ladder, timed, index="matches_scored", limit=limit)

    def told_what_wins(self, ladder: LadderId, timed: bool, limit: int = -1) -> list[Match]:
        """List the counted matches whose report said which score wins, the latest report first."""
        clauses = """AND ladder = ? AND timed = ? AND status = 'counted' AND best IS NOT NULL
                     ORDER BY number DESC"""
        return self._select(Match, clauses, ladder, timed, index="matches_told", limit=limit)

    def waiting_matches(self) -> list[Match]:
        clauses = "AND (status = 'pending' OR status = 'disputed') ORDER BY number"
        return self._select(Match, clauses, index="matches_waiting")

    def reported_by(self, reporter: PlayerId, since: int) -> list[Match]:
        clauses = "AND reporter = ? AND reported_at >= ? ORDER BY reported_at"
        return self._select(Match, clauses, reporter, since, index="matches_by_reporter")

    def reported_with(self, players: Collection[PlayerId], since: int) -> list[Match]:
        """Return the reports, by anyone, in which one of the players has a seat."""
        clauses = f"AND reporter IS NOT NULL AND reported_at >= ? AND {_SEATS} ORDER BY reported_at"
        listed = to_json(list(players))
        return self._select(Match, clauses, since, listed, index="matches_by_report_time")

    def reported_as(
        self,
        sides: Sides,
        since: int,
        day: range,
        reporter: PlayerId | None,
        interaction: int | None,
    ) -> list[Match]:
        """List the reports of this very result, made since a time or played on a day, latest first.

        It leaves out the reporter's own friendlies, unless that interaction made them.
        """
        clauses = """AND sides = ? AND reported_at >= ? AND reporter IS NOT NULL
                     AND (reported_at >= ? OR at >= ? AND at < ?)
                     AND (reporter IS NOT ? OR fixture IS NOT NULL OR interaction = ?)
                     ORDER BY reported_at DESC, number DESC"""
        earliest = min(since, day.start) if day else since
        values = (to_json(sides), earliest, since, day.start, day.stop, reporter, interaction)
        return self._select(
            Match,
            clauses,
            *values,
            index="matches_by_result",
            limit=20,
            may_fit=lambda match: match.sides == sides,
        )
