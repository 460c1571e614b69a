"""Finding nights, challenges, fixtures and their matches."""

from collections.abc import Collection

from bot.ids import PlayerId
from bot.store.records import Booking, Challenge, Fixture, FixtureKind, Match, Night
from bot.store.tables import LISTED, Tables, to_json


class PlayQueries(Tables):
    def open_nights(self) -> list[Night]:
        return self._select(Night, "AND closes_at IS NOT NULL", index="nights_open")

    def matches_of_night(self, night: int) -> list[Match]:
        return self._select(Match, "AND night = ? ORDER BY number", night, index="matches_by_night")

    def matches_of_fixture(self, fixture: int) -> list[Match]:
        return self.matches_of_fixtures([fixture])[fixture]

    def matches_of_fixtures(self, fixtures: Collection[int]) -> dict[int, list[Match]]:
        # A bulk correction stages more matches than `_select` is quick with.
        listed, staged = [to_json(list(fixtures))], self._staged_of(Match)
        stored = self._stored(Match, f"AND fixture {LISTED}", listed, "matches_by_fixture")
        found: dict[int, list[Match]] = {fixture: [] for fixture in fixtures}
        for match in [
            *(stored_match for stored_match in stored if stored_match.key not in staged),
            *staged.values(),
        ]:
            if match and match.fixture in found:
                found[match.fixture].append(match)
        return {
            fixture: sorted(own, key=lambda match: match.number) for fixture, own in found.items()
        }

    def fixtures_from(self, kinds: Collection[FixtureKind], owner: int) -> list[Fixture]:
        clauses = f"AND kind {LISTED} AND owner = ? ORDER BY id"
        return self._select(Fixture, clauses, to_json(kinds), owner, index="fixtures_by_owner")

    def fixtures_at(self, night: int) -> list[Fixture]:
        return self._select(Fixture, "AND night = ? ORDER BY id", night, index="fixtures_by_night")

    def open_fixtures_at(self, night: int) -> list[Fixture]:
        clauses = "AND night = ? AND state = 'open' ORDER BY id"
        return self._select(Fixture, clauses, night, index="fixtures_by_night")

    def unplayed_fixtures_of(self, players: Collection[PlayerId]) -> list[Fixture]:
        """List the players' fixtures that are open or off, latest first."""
        clauses = f"""AND (state = 'open' OR state = 'off') AND EXISTS (
                          SELECT 1 FROM json_each(sides) side, json_each(side.value) seat
                          WHERE seat.value {LISTED}) ORDER BY id DESC"""
        return self._select(Fixture, clauses, to_json(list(players)))

    def open_challenges(self) -> list[Challenge]:
        return self._select(Challenge, "AND state = 'open' ORDER BY id", index="challenges_open")

    def own_tables(self, night: int) -> list[Challenge]:
        """List a night's own tables in any state, oldest first."""
        clauses = "AND night = ? ORDER BY id"
        return self._select(Challenge, clauses, night, index="challenges_by_night")

    def challenges_ended_since(self, at: int) -> list[Challenge]:
        return self._select(Challenge, "AND ended_at > ?", at, index="challenges_ended")

    def fixtures_ended_since(self, at: int) -> list[Fixture]:
        return self._select(Fixture, "AND ended_at > ?", at, index="fixtures_ended")

    def open_fixtures_of(self, players: Collection[PlayerId]) -> list[Fixture]:
        """List the open fixtures in which one of these very ids has a seat, oldest first."""
        bookings = self._select(Booking, f"AND player {LISTED}", to_json(list(players)))
        found = self.with_ids(Fixture, {booking.fixture for booking in bookings})
        return sorted(found, key=lambda fixture: fixture.id)
