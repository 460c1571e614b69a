"""Any mix of reports and corrections leaves what a calculation from scratch gives."""

import re
from collections import Counter
from datetime import UTC, datetime, timedelta
from random import Random

import pytest
from pytest import approx

from tests.support import reference
from tests.support.club import HOUR
from tests.support.reference_log import ALL, Model

MEMBERS = ["Ben", "Cy", "Dot", "Eve"]
GUESTS = [f"Guest {letter}" for letter in "ABCDEFGHJKLM"]
LADDERS = ["Pool", "Chess"]
TITLE = 1530
BEFORE_ALL = float("-inf")
# Glicko-2's volatility is only solved for to six digits.
TOLERANCE = {"elo": 1e-9, "glicko2": 1e-4}


class Driver:
    """Each `do_` method makes one change through the commands, and the same in the model.

    It returns whether there was such a change to make.
    """

    def __init__(self, club, seed):
        self.club, self.rng, self.model = club, Random(seed), Model()
        self.done, self.has_overall = Counter(), False

    async def play(self, steps, opening=None):
        for ladder in LADDERS:
            await self.club.run(self.club.ada, "ladder create", name=ladder)
            await self.club.run(
                self.club.ada, "tier set", name="Ace", rating=TITLE, permanent=True, ladder=ladder
            )
        if opening:
            await opening(self)
        actions = [getattr(self, name) for name in dir(self) if name.startswith("do_")]
        for _ in range(steps):
            action = self.rng.choice([*actions, *[self.do_report] * 4])
            self.ladder = self.rng.choice(LADDERS)
            if await action():
                self.done[action.__name__] += 1
                await self.check()
            await self.club.wait(self.rng.choice([0, 0, 700, 3 * HOUR]))
        return len(actions)

    async def check(self, games=LADDERS):
        club = self.club
        self.has_overall |= len({it.ladder for it in self.model.of("match") if it.counts}) > 1
        for ladder in [ALL, *games] if self.has_overall else games:
            ratings, peaks, records, _, changes = self.model.table(ladder)
            lines, near = await club.standings(ladder), TOLERANCE[self.model.system(ladder)]
            assert {line.player: line.rating for line in lines} == approx(ratings, abs=near)
            for line in lines:
                stored = Counter(wins=line.wins, draws=line.draws, losses=line.losses)
                assert stored == records[line.player]
            steps = club.sql(
                """SELECT match, p.name, rating - before, peak FROM steps s
                   JOIN players p ON (p.server_id, p.id) = (s.server_id, s.player)
                   WHERE s.server_id = ? AND ladder = ? ORDER BY at, seq""",
                club.guild.id,
                [ALL, *LADDERS].index(ladder),
            )
            assert {(m, name): change for m, name, change, _ in steps if m} == approx(
                changes, abs=near
            )
            assert {name: peak for _, name, _, peak in steps} == approx(peaks, abs=near)
        board = await club.run(club.ada, "leaderboard", ladder=ladder, everyone=True)
        rows = re.findall(r"^ ?\d+ (\D+) \d+\??(?: ±\d+)? · .*?(Ace)?$", board.text, re.MULTILINE)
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
        text, _ = self.some_lineup()
        day, at = self.some_day() if self.rng.random() < 0.4 else ("today", self.now)
        return await self.report(text, day, at)

    async def report(self, text, day, at):
        sides = reference.sides_of(text)
        card = await self.club.rank(self.typed(text), ladder=self.ladder, date=day)
        number = len(self.model.of("match")) + 1
        match = self.model.add(self.ladder, at, "match", sides, number=number, card=card)
        match.closes = self.now + 48 * HOUR
        return True

    def is_open(self, match):
        seasons = [e for e in self.model.of("season", match.ladder) if e.counts]
        if self.model.reaches(match, ALL):
            seasons += [e for e in self.model.of("season", ALL) if e.counts]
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
        match.settle(counts=label != "Rule: void")
        return True

    async def do_undo(self):
        if not (match := self.some_match(self.is_open)):
            return False
        await self.club.press(self.club.ada, match.card, "Undo")
        match.settle(counts=False)
        return True

    async def do_void_or_restore(self):
        if not (match := self.some_match(lambda _: True)):
            return False
        people = self.model.people(match)
        if len(set(people)) < len(people):  # two were merged while it was void
            (await self.club.run(self.club.ada, "match restore", id=match.number)).refused("twice")
            return False
        await self.club.apply("match void" if match.counts else "match restore", id=match.number)
        match.settle(counts=not match.counts)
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
        unvoided = [match for match in self.model.of("match") if match.counts or match.disputer]
        if any({guest, into} <= set(self.model.people(match)) for match in unvoided):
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

    async def set_rule(self, name, value, *, only=None, recalculate=False, **more):
        """Set a rule for the server, or for `only` that ladder."""
        options = {"value": value, **more}
        if recalculate:
            options["recalculate"] = True
        if only:
            options["ladder"] = only
        seen = await self.club.run(self.club.ada, f"settings {name}", **options)
        if recalculate or "Apply" in seen.buttons:
            await self.club.press(self.club.ada, seen, "Apply")
        for field, setting in {name: value, **more}.items():
            following = [it for it in LADDERS if (it, field) not in self.model.overridden]
            if only:
                self.model.overridden.add((only, field))
            for self.ladder in [only] if only else following:
                whole = recalculate or name == "system" or not self.has_games()
                if whole:
                    for earlier in self.model.of(field, self.ladder):
                        earlier.counts = False
                self.model.add(self.ladder, BEFORE_ALL if whole else self.now, field, setting)
        return True

    async def do_set_k(self):
        k, recalculate = self.rng.choice([10, 24, 64]), self.rng.random() < 0.3
        only = "Chess" if self.ladder == "Chess" and self.rng.random() < 0.5 else None
        return await self.set_rule("k", k, only=only, recalculate=recalculate)

    # Chess wanders between policies and systems, while Pool keeps those that it opened with.

    async def do_set_policy(self):
        return await self.set_rule(
            "policy",
            self.rng.choice(["fixed", "provisional", "fide"]),
            only="Chess",
            recalculate=self.rng.random() < 0.3,
            provisional_k=self.rng.choice([20, 80]),
            provisional_games=self.rng.randint(1, 4),
        )

    async def do_set_system(self):
        other = "glicko2" if self.model.system("Chess") == "elo" else "elo"
        return await self.set_rule("system", other, only="Chess")

    async def mark_junior(self, name, is_junior):
        options = {"player": self.club.members[name], "junior": is_junior, "ladder": self.ladder}
        await self.club.run(self.club.ada, "player junior", **options)
        return self.enter_for(name, "junior", is_junior)

    async def do_mark_junior(self):
        return await self.mark_junior(self.rng.choice(MEMBERS), self.rng.random() < 0.6)

    async def adjust(self, name, rating):
        await self.club.seed(self.ladder, **{name: rating})
        return self.enter_for(name, "adjust", rating)

    async def do_adjust(self):
        return await self.adjust(self.rng.choice(MEMBERS), self.rng.randint(1300, 1700))

    def enter_for(self, name, kind, value):
        at = self.now if self.has_games(name) else BEFORE_ALL
        return self.model.add(self.ladder, at, kind, (name, value))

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

    async def do_leave_out_or_count(self):
        is_out = "Chess" in self.model.left_out
        await self.club.apply("ladder overall", ladder="Chess", include=is_out)
        self.model.left_out ^= {"Chess"}
        return True

    async def do_change_all_games(self):
        if not self.has_overall:
            return False
        self.ladder = ALL
        if self.rng.random() < 0.25:
            return await self.set_rule("k", self.rng.choice([8, 20]), only=ALL)
        return await self.rng.choice([self.do_adjust, self.do_start_season, self.do_undo_season])()


async def provisional(driver):
    await driver.set_rule("policy", "provisional", provisional_k=100, provisional_games=3)
    await driver.set_rule("k", 24)
    for _ in range(4):  # to outlast the provisional games
        await driver.report(" > ".join(driver.rng.sample(MEMBERS, 4)), "today", driver.now)


async def glicko2(driver):
    await driver.set_rule("system", "glicko2")


async def fide(driver):
    """Enough games for every one of FIDE's Ks, among players near its thresholds."""
    await driver.set_rule("policy", "fide")
    driver.ladder = "Pool"
    for name, rating in zip(MEMBERS, [2410, 2290, 2200, 2100], strict=True):
        await driver.adjust(name, rating)
    await driver.mark_junior("Eve", True)
    for _ in range(33):
        await driver.report(" > ".join(driver.rng.sample(MEMBERS, 4)), "today", driver.now)


@pytest.mark.parametrize(
    ("seed", "opening", "ways_rated"),
    [
        (0, None, {("fixed", 32)}),
        (1, provisional, {("provisional", 100), ("provisional", 24)}),
        (2, fide, {("fide", 40), ("fide", 20), ("fide", 10), "junior"}),
        (3, glicko2, {"glicko2"}),
    ],
    ids=["fixed", "provisional", "fide", "glicko2"],
)
async def test_stored_ratings_equal_a_calculation_from_scratch(
    club, elobot, monkeypatch, seed, opening, ways_rated
):
    driver = Driver(club, seed)
    kinds = await driver.play(150, opening)
    assert len(driver.done) >= kinds - 1
    assert driver.has_overall
    assert driver.model.ways_rated >= ways_rated
    monkeypatch.setenv("DISCORD_TOKEN", "set")
    assert "No faults" in elobot("doctor").stdout


async def test_a_merge_of_ladders_and_its_undoing_equal_a_calculation_from_scratch(club):
    driver = Driver(club, 20)
    await driver.play(40)
    driver.ladder = ALL
    await driver.do_adjust()  # so that it outlasts the second game
    moved = driver.model.of("match", "Chess")
    assert moved and driver.model.of("match", "Pool")
    await club.apply("ladder merge", ladder="Chess", into="Pool")
    for match in moved:
        match.ladder = "Pool"
    await driver.check(["Pool"])
    driver.ladder = "Pool"
    for _ in range(4):
        await driver.do_report()
        await driver.do_void_or_restore()
    await driver.check(["Pool"])
    await club.apply("ladder unmerge", name="Chess")
    for match in moved:
        match.ladder = "Chess"
    await driver.check()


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
