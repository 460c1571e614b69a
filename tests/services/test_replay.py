"""Any mix of reports and corrections leaves what a calculation from scratch gives."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import count
from random import Random

import pytest
from pytest import approx

from tests.support import reference
from tests.support.club import HOUR

MEMBERS = ["Ben", "Cy", "Dot", "Eve"]
GUESTS = [f"Guest {letter}" for letter in "ABCDEFGHJKLM"]
LADDERS = ["Pool", "Chess"]
TITLE = 1530
BEFORE_ALL = float("-inf")


@dataclass
class Entry:
    ladder: str
    at: float
    seq: int
    kind: str
    value: object
    counts: bool = True
    number: int = 0
    card: object = None  # while its buttons work
    disputer: str = None


class Model:
    """The test's own log, and what follows from it."""

    def __init__(self):
        self.log, self.merges, self.overridden, self.seq = [], {}, set(), count()

    def add(self, ladder, at, kind, value, **more):
        self.log.append(Entry(ladder, at, next(self.seq), kind, value, **more))
        return self.log[-1]

    def of(self, kind, ladder=None):
        return [e for e in self.log if e.kind == kind and ladder in (None, e.ladder)]

    def root(self, name):
        return self.root(self.merges[name]) if name in self.merges else name

    def people(self, match):
        return [self.root(name) for _, names in match.value for name in names]

    def table(self, ladder):
        ratings, peaks, changes = {}, {}, {}
        k, games, records = 32, Counter(), defaultdict(Counter)
        entries = [entry for entry in self.log if entry.ladder == ladder and entry.counts]
        for entry in sorted(entries, key=lambda entry: (entry.at, entry.seq)):
            if entry.kind == "k":
                k = entry.value
            elif entry.kind == "adjust":
                name, rating = self.root(entry.value[0]), entry.value[1]
                ratings[name] = rating
                peaks[name] = max(peaks[name], rating) if games[name] else rating
            elif entry.kind == "season":
                records.clear()
                for name in +games:
                    ratings[name] = 1500 + (ratings[name] - 1500) * entry.value / 100
                    peaks[name] = max(peaks[name], ratings[name])
            else:
                sides = [(place, [self.root(n) for n in names]) for place, names in entry.value]
                for name in self.people(entry):
                    peaks.setdefault(name, ratings.setdefault(name, 1500))
                moved = reference.changes(sides, ratings, lambda _, k=k: k)
                places = sorted(place for place, _ in sides)
                first = "wins" if places[0] < places[1] else "draws"
                for place, names in sides:
                    for name in names:
                        ratings[name] += moved[name]
                        peaks[name] = max(peaks[name], ratings[name])
                        games[name] += 1
                        records[name][first if place == places[0] else "losses"] += 1
                        changes[entry.number, name] = moved[name]
        return ratings, peaks, records, games, changes


class Driver:
    """Each `do_` method makes one change through the commands, and the same in the model.

    It returns whether there was such a change to make.
    """

    def __init__(self, club, seed):
        self.club, self.rng, self.model = club, Random(seed), Model()
        self.done = Counter()

    async def play(self, steps):
        for ladder in LADDERS:
            await self.club.run(self.club.ada, "ladder create", name=ladder)
            await self.club.run(
                self.club.ada, "tier set", name="Ace", rating=TITLE, permanent=True, ladder=ladder
            )
        actions = [getattr(self, name) for name in dir(self) if name.startswith("do_")]
        for _ in range(steps):
            action = self.rng.choice([*actions, *[self.do_report] * 4])
            self.ladder = self.rng.choice(LADDERS)
            if await action():
                self.done[action.__name__] += 1
                await self.check()
            await self.club.wait(self.rng.choice([0, 0, 700, 3 * HOUR]))
        return len(actions)

    async def check(self):
        club = self.club
        for ladder in LADDERS:
            ratings, peaks, records, _, changes = self.model.table(ladder)
            lines = await club.standings(ladder)
            assert {line.player: line.rating for line in lines} == approx(ratings, abs=1e-9)
            for line in lines:
                stored = Counter(wins=line.wins, draws=line.draws, losses=line.losses)
                assert stored == records[line.player]
            steps = club.sql(
                """SELECT match, p.name, rating - before, peak FROM steps s
                   JOIN players p ON (p.server_id, p.id) = (s.server_id, s.player)
                   WHERE s.server_id = ? AND ladder = ? ORDER BY at, seq""",
                club.guild.id,
                LADDERS.index(ladder) + 1,
            )
            assert {(m, name): change for m, name, change, _ in steps if m} == approx(
                changes, abs=1e-9
            )
            assert {name: peak for _, name, _, peak in steps} == approx(peaks, abs=1e-9)
        board = await club.run(club.ada, "leaderboard", ladder=ladder, everyone=True)
        rows = re.findall(r"^ ?\d+ (\D+) \d+\?? · .*?(Ace)?$", board.text, re.MULTILINE)
        assert len(rows) == min(10, len(lines))
        for name, title in rows:
            assert bool(title) == (peaks[name] >= TITLE - 0.5)

    @property
    def now(self):
        return int(self.club.env.now().timestamp())

    def some_day(self):
        day = self.club.env.now().date() - timedelta(days=self.rng.randint(0, 9))
        end = datetime(day.year, day.month, day.day, 23, 59, 59, tzinfo=UTC).timestamp()
        return str(day), min(end, self.now)

    def some_lineup(self):
        sizes = self.rng.choice([[1, 1], [1, 1], [2, 2], [1, 3], [1, 1, 1], [2, 1, 2], [1] * 4])
        pool = [name for name in MEMBERS + GUESTS if name not in self.model.merges]
        names = self.rng.sample(pool, sum(sizes))
        sides = [" + ".join(names.pop() for _ in range(size)) for size in sizes]
        text = sides[0] + "".join(self.rng.choice([" > ", " > ", " = "]) + it for it in sides[1:])
        return text, reference.sides_of(text)

    def typed(self, text):
        for name in MEMBERS:
            text = text.replace(name, self.club.members[name].mention)
        return text

    def some_match(self, wanted):
        return self.rng.choice([m for m in self.model.of("match") if wanted(m)] or [None])

    def has_games(self, name=None):
        games = self.model.table(self.ladder)[3]
        return games[name] if name else bool(+games)

    async def do_report(self):
        text, sides = self.some_lineup()
        day, at = self.some_day() if self.rng.random() < 0.4 else ("today", self.now)
        card = await self.club.rank(self.typed(text), ladder=self.ladder, date=day)
        number = len(self.model.of("match")) + 1
        match = self.model.add(self.ladder, at, "match", sides, number=number, card=card)
        match.closes = self.now + 48 * HOUR
        return True

    def is_open(self, match):
        seasons = [e for e in self.model.of("season", match.ladder) if e.counts]
        in_season = all((season.at, season.seq) < (match.at, match.seq) for season in seasons)
        return match.card and self.now < match.closes and in_season

    async def do_dispute(self):
        match = self.some_match(
            lambda m: m.counts and self.is_open(m) and set(MEMBERS) & set(self.model.people(m))
        )
        if not match:
            return False
        match.disputer = min(set(MEMBERS) & set(self.model.people(match)))
        await self.club.press(self.club.members[match.disputer], match.card, "Dispute")
        match.counts = False
        return True

    async def do_settle(self):
        if not (match := self.some_match(lambda m: m.disputer and m.card)):
            return False
        label = self.rng.choice(
            ["Rule: it stands", "Rule: void", *["Retract"] * bool(self.is_open(match))]
        )
        who = self.club.members[match.disputer] if label == "Retract" else self.club.ada
        await self.club.press(who, match.card, label)
        match.counts, match.card = label != "Rule: void", None
        return True

    async def do_undo(self):
        if not (match := self.some_match(self.is_open)):
            return False
        await self.club.press(self.club.ada, match.card, "Undo")
        match.counts, match.card = False, None
        return True

    async def do_void_or_restore(self):
        if not (match := self.some_match(lambda _: True)):
            return False
        await self.club.apply("match void" if match.counts else "match restore", id=match.number)
        match.counts, match.card = not match.counts, None
        return True

    async def do_edit(self):
        if not (match := self.some_match(lambda m: m.counts)):
            return False
        options = {"score": str(self.rng.random()), "ladder": self.ladder}
        if self.rng.random() < 0.5 and not set(self.model.merges) & {
            n for _, s in match.value for n in s
        }:
            text, match.value = self.some_lineup()
            options["result"] = self.typed(text)
        if self.rng.random() < 0.5:
            options["date"], at = self.some_day()
            match.at = match.at if at // 86400 == match.at // 86400 else at
        await self.club.apply("match edit", id=match.number, **options)
        match.ladder, match.card = self.ladder, None
        return True

    async def do_merge(self):
        seen = sorted({name for m in self.model.of("match") for name in self.model.people(m)})
        guests = [name for name in seen if name in GUESTS]
        if not guests or len(self.model.merges) > 5:
            return False
        guest = self.rng.choice(guests)
        into = self.rng.choice([name for name in seen if name != guest])
        preview = await self.club.run(self.club.ada, "player merge", player=guest, into=into)
        if any({guest, into} <= set(self.model.people(m)) for m in self.model.of("match")):
            preview.refused("both played in match")
            return False
        await self.club.press(self.club.ada, preview, "Apply")
        self.model.merges[guest] = into
        return True

    async def do_unmerge(self):
        if not self.model.merges:
            return False
        guest = self.rng.choice(sorted(self.model.merges))
        await self.club.apply("player unlink", player=guest)
        del self.model.merges[guest]
        for match in self.model.of("match"):
            match.card = None if match.disputer else match.card
        return True

    async def do_set_k(self):
        k, recalculate = self.rng.choice([10, 24, 64]), self.rng.random() < 0.3
        options, reached = (
            {"value": k, "recalculate": recalculate},
            set(LADDERS) - self.model.overridden,
        )
        if self.ladder == "Chess" and self.rng.random() < 0.5:
            options["ladder"], reached = "Chess", {"Chess"}
            self.model.overridden.add("Chess")
        seen = await self.club.run(self.club.ada, "settings k", **options)
        if recalculate:
            await self.club.press(self.club.ada, seen, "Apply")
        for self.ladder in sorted(reached):
            whole = recalculate or not self.has_games()
            for earlier in self.model.of("k", self.ladder) * whole:
                earlier.counts = False
            self.model.add(self.ladder, BEFORE_ALL if whole else self.now, "k", k)
        return True

    async def do_adjust(self):
        name, rating = self.rng.choice(MEMBERS), self.rng.randint(1300, 1700)
        await self.club.seed(self.ladder, **{name: rating})
        at = self.now if self.has_games(name) else BEFORE_ALL
        self.model.add(self.ladder, at, "adjust", (name, rating))
        return True

    async def do_start_season(self):
        carry, name = self.rng.choice([0, 50, 100]), f"S{len(self.model.log)}"
        await self.club.apply("season start", name=name, carry=carry, ladder=self.ladder)
        self.model.add(self.ladder, self.now, "season", carry)
        return True

    async def do_undo_season(self):
        if not (seasons := [e for e in self.model.of("season", self.ladder) if e.counts]):
            return False
        await self.club.apply("season undo", ladder=self.ladder)
        seasons[-1].counts = False
        return True


@pytest.mark.parametrize("seed", range(4))
async def test_stored_ratings_equal_a_calculation_from_scratch(club, elobot, monkeypatch, seed):
    driver = Driver(club, seed)
    kinds = await driver.play(150)
    assert len(driver.done) >= kinds - 1
    monkeypatch.setenv("DISCORD_TOKEN", "set")
    assert "No faults" in elobot("doctor").stdout


@pytest.mark.parametrize("seed", range(10, 14))
async def test_export_then_import_is_the_identity(club, seed):
    await Driver(club, seed).play(50)
    await club.run(club.ada, "settings timezone", value="Asia/Tokyo")
    await club.load("Winner,Loser\n=1+1,Guest A\n", ladder="Sheet")
    exported = await club.run(club.ada, "export")
    other = await club.neighbour()
    await other.load(await exported.file("archive.json"))
    again = await other.run(other.ada, "export")
    for name in ("archive.json", "matches.csv", "standings.csv"):
        assert await again.file(name) == await exported.file(name)
    query = "SELECT * FROM steps WHERE server_id = ?"
    steps = [[row[1:] for row in club.sql(query, it.guild.id)] for it in (club, other)]
    assert steps[0] == steps[1] != []
