"""Seeded series full of mistakes, against a model in which a series counts whole or not at all.

Ben and Cy tap and type them, while Dot plays either of them in between. After each step, the
ratings are those of the games that count, in the order in which they were played.
"""

from dataclasses import dataclass, field, replace
from itertools import count
from random import Random

import pytest
from pytest import approx

from tests.support import reference
from tests.support.club import DAY
from tests.support.games import Game

OTHER = {"Ben": "Cy", "Cy": "Ben"}
GAMES_A_DAY = 15


@dataclass
class Series:
    number: int
    games: list = field(default_factory=list)  # each a turn in the order of play, and its winner
    state: str = "counted"
    reporter: str = ""
    reported_at: float = 0
    was_accepted: bool = False
    is_agreed: bool = False
    is_held: bool = False  # for a scorekeeper
    is_final: bool = False
    disputer: str | None = None
    disputes: int = 0
    earlier: list = field(default_factory=list)  # how it stood before each further tap

    def wins(self, name):
        return [winner for _, winner in self.games].count(name)


class Model:
    def __init__(self, club, seed):
        self.club, self.rng, self.is_community = club, Random(seed), seed % 2 == 1
        self.numbers, self.turns = count(1), count()
        self.series, self.friendlies = [], []
        self.card = self.running = None  # the arranged series that is open, and its match
        self.done = set()

    @property
    def now(self):
        return self.club.env.now().timestamp()

    def member(self, name):
        return self.club.members[name]

    def some(self, *states):
        return self.rng.choice(
            [series for series in self.series if series.state in states] or [None]
        )

    def report(self, series, who):
        """A loser's word counts at once. So does any player's, except on a Community server."""
        today = [
            other
            for other in self.series
            if other.state != "void" and other.reported_at > self.now - DAY and other is not series
        ]
        games = len(series.games) + sum(len(other.games) for other in today)
        series.is_held = self.is_community and games > GAMES_A_DAY
        is_losing = who in OTHER and series.wins(who) < series.wins(OTHER[who])
        counts = (is_losing or (who in OTHER and not self.is_community)) and not series.is_held
        series.state, series.was_accepted = ("counted" if counts else "pending"), counts
        series.reporter, series.reported_at, series.is_final = who, self.now, False

    def follow_card(self):
        """A challenge's card closes once its series is decided."""
        series = self.running
        if series and series.state == "void":
            self.running = None
        elif series and self.is_decided(series):
            self.card = self.running = None

    def is_decided(self, series):
        lead = abs(series.wins("Ben") - series.wins("Cy"))
        return lead > self.best_of - len(series.games) or len(series.games) >= self.best_of

    async def press_on_its_card(self, who, series, label):
        shown = await self.club.run(who, "match show", id=series.number)
        seen = await self.club.press(who, shown, label)
        assert not seen.private, seen
        self.done.add(label)

    async def answered(self, who, seen, *labels):
        for label in labels:
            if found := [button for button in seen.buttons if button.startswith(label)]:
                seen = await self.club.press(who, seen, found[0])
        return seen

    # Steps

    async def tap(self):
        club = self.club
        if self.card is None:
            self.best_of = self.rng.choice([3, 5])
            seen = await club.run(club.ben, "challenge", opponent=club.cy, best_of=self.best_of)
            self.card = Game(club, seen.message.id)
            await club.press(club.cy, self.card, "Accept")
        who, winner = self.rng.choice(["Ben", "Cy", "Ben", "Cy", "Eve"]), self.rng.choice([*OTHER])
        button = self.card.buttons[f"{winner} won"]
        seen = await club.press(self.member(who), self.card, f"{winner} won")
        seen = await self.answered(self.member(who), seen, "Rematch", "Next game")
        if self.running and self.running.state == "disputed":
            seen.refused("is disputed")
            return
        if self.running and who == "Eve" != self.running.reporter:
            seen.refused("only its players")
            return
        if self.running is None:
            self.running = Series(next(self.numbers))
            self.series.append(self.running)
        else:
            self.running.earlier.append(replace(self.running))
        self.running.games.append((next(self.turns), winner))
        had_counted = any(earlier.was_accepted for earlier in self.running.earlier)
        self.running.is_agreed = who in OTHER or had_counted
        self.report(self.running, who)
        (await club.forge(club.cy, self.card, button)).refused("already recorded")

    async def take_back(self):
        series = self.running
        if series is None or series.is_final:
            return
        who = self.rng.choice([*OTHER])
        await self.club.press(self.member(who), self.card, f"Take back game {len(series.games)}")
        assert f"{who} took back game {len(series.games)}." in self.card
        self.done.add("Take back")
        if len(series.games) == 1:
            series.state = "void"
            return
        series.games.pop()
        before = series.earlier.pop()
        for name in ("reporter", "reported_at", "was_accepted", "is_agreed", "is_held", "is_final"):
            setattr(series, name, getattr(before, name))
        if series.state != "disputed":
            series.state = before.state

    async def type(self):
        who = self.rng.choice([*OTHER])
        winners = self.rng.choices([*OTHER], k=self.rng.randint(2, 5))
        series = Series(next(self.numbers), [(next(self.turns), winner) for winner in winners])
        lead = series.wins(who) - series.wins(OTHER[who])
        command = "report " + ("draw" if lead == 0 else "win" if lead > 0 else "loss")
        letters = "".join("W" if winner == who else "L" for winner in winners)
        if self.card:  # Then it would be taken for that series.
            await self.club.press(self.member(who), self.card, "Call off")
            self.card = self.running = None
        options = {"opponent": self.member(OTHER[who]), "games": letters}
        seen = await self.club.run(self.member(who), command, **options)
        await self.answered(self.member(who), seen, "Rematch", "A friendly")
        self.series.append(series)
        self.report(series, who)

    async def play_dot(self):
        lineup = self.rng.sample(["Dot", self.rng.choice([*OTHER])], 2)
        await self.club.rank(" > ".join(f"@{name}" for name in lineup))
        next(self.numbers)
        self.friendlies.append((next(self.turns), " > ".join(lineup)))

    async def confirm(self):
        if series := self.some("pending"):
            await self.press_on_its_card(self.confirmer(series), series, "Confirm")
            series.state, series.was_accepted = "counted", True

    def confirmer(self, series):
        if series.is_held:
            return self.club.ada
        return self.member(OTHER.get(series.reporter) or min(OTHER, key=series.wins))

    async def dispute(self):
        series = self.some("counted", "pending")
        if self.is_with_its_players(series) and series.disputes < 3:
            series.disputer = OTHER.get(series.reporter, "Cy")
            await self.press_on_its_card(self.member(series.disputer), series, "Dispute")
            series.state, series.disputes = "disputed", series.disputes + 1

    def is_with_its_players(self, series):
        return series and not series.is_final and self.now < series.reported_at + 2 * DAY

    async def settle(self):
        series = self.some("disputed")
        if series is None:
            return
        if self.rng.random() < 0.4 and self.now < series.reported_at + DAY:
            await self.press_on_its_card(self.member(series.disputer), series, "Retract")
            series.state = "counted" if series.was_accepted else "pending"
            return
        stands = self.rng.random() < 0.6
        await self.press_on_its_card(
            self.club.ada, series, f"Rule: {'it stands' if stands else 'void'}"
        )
        series.state, series.is_final = ("counted" if stands else "void"), True

    async def undo(self):
        series = self.some("counted", "pending", "disputed")
        if self.is_with_its_players(series) and not any(old.is_final for old in series.earlier):
            who = series.reporter
            has_won = who in OTHER and series.wins(who) > series.wins(OTHER[who])
            if not has_won and any(earlier.reporter != who for earlier in series.earlier):
                shown = await self.club.run(self.member(who), "match show", id=series.number)
                (await self.club.press(self.member(who), shown, "Undo")).refused("didn't enter")
                return
            await self.press_on_its_card(self.member(who), series, "Undo")
            series.state = "void"
            [(reopened,)] = self.club.sql(
                """SELECT max(message) FROM cards JOIN fixtures ON subject = id
                   WHERE cards.kind = 'fixture' AND state = 'open'"""
            )
            if reopened and not (self.card and self.card.id == reopened):
                await self.club.wait(10)
                await self.club.press(self.club.ben, Game(self.club, reopened), "Call off")

    async def void_or_restore(self):
        series = self.some("counted", "pending", "expired", "void")
        if series and not (series.state == "void" and self.card):
            is_restored = series.state in ("void", "expired")
            await self.club.apply(
                "match restore" if is_restored else "match void", id=series.number
            )
            series.state, series.is_final = ("counted" if is_restored else "void"), True

    async def edit(self):
        series = self.some("counted", "pending", "disputed")
        if series is None:
            return
        old = [winner for _, winner in series.games]
        if self.rng.random() < 0.3:
            options, winners = {"result": "swap"}, [OTHER[winner] for winner in old]
        else:
            winner = self.rng.choice([*OTHER])
            winners = [winner, *self.rng.choice([[], [winner], [OTHER[winner], winner]])]
            letters = "".join("W" if name == winner else "L" for name in winners)
            options = {"result": f"{winner} > {OTHER[winner]}", "games": letters}
        if winners == old:
            return
        await self.club.apply("match edit", id=series.number, **options)
        self.done.add("edit")
        # Further games come right after the last one.
        turns = [turn for turn, _ in series.games]
        turns += [turns[-1] + 0.001 * 0.5**step for step in (2, 1)]
        series.games = list(zip(turns, winners, strict=False))
        series.state, series.is_final = "counted", True

    async def let_two_days_pass(self):
        await self.club.wait(2 * DAY)
        self.card = self.running = None
        for series in self.series:
            if series.state == "pending":
                stands = series.is_agreed and not series.is_held
                series.state = "counted" if stands else "expired"
                self.done.add("stood" if stands else "expired")

    async def restart(self):
        await self.club.simulation.restart()
        if self.is_community:  # The simulator keeps that only in the bot's cache.
            self.club.make_community()

    async def check(self):
        await self.club.wait(90)
        self.follow_card()
        counted = [series for series in self.series if series.state == "counted"]
        games = [
            (turn, f"{winner} > {OTHER[winner]}")
            for series in counted
            for turn, winner in series.games
        ]
        lineups = [lineup for _, lineup in sorted([*games, *self.friendlies])]
        assert await self.club.ratings() == approx(reference.elo(*lineups))
        assert self.club.sql("SELECT count(*) FROM matches") == [
            (len(self.series) + len(self.friendlies),)
        ]
        if series := self.running:
            most, fewest = sorted(map(series.wins, OTHER), reverse=True)
            assert f" {most}–{fewest}" in self.card and self.card.is_open
            assert ("Counts once" in self.card) == (series.state == "pending")
            assert ("Disputed by" in self.card) == (series.state == "disputed")


WEIGHTS = {
    Model.tap: 12, Model.take_back: 3, Model.type: 2, Model.play_dot: 3, Model.confirm: 2,
    Model.dispute: 3, Model.settle: 2, Model.undo: 1, Model.void_or_restore: 1, Model.edit: 2,
    Model.let_two_days_pass: 1, Model.restart: 0.3,
}  # fmt: skip


@pytest.mark.parametrize("seed", range(2))
async def test_a_series_counts_whole_or_not_at_all(club, seed, elobot, monkeypatch):
    model = Model(club, seed)
    if model.is_community:
        club.make_community()
    for step in model.rng.choices(list(WEIGHTS), list(WEIGHTS.values()), k=60):
        await step(model)
        await model.check()
    assert len(model.done) >= 3
    monkeypatch.setenv("DISCORD_TOKEN", "set")
    assert "No faults" in elobot("doctor").stdout
