"""Seeded `best_of` series full of mistakes, checked after each step against what was played."""

import json
from random import Random

import pytest

from tests.support.games import Game, open_games

NAMES = ("Ben", "Cy")


class Series:
    def __init__(self, club, seed):
        self.club, self.rng, self.best_of = club, Random(seed), (3, 5)[seed // 2]
        self.winners = {}  # by match number, of all that aren't void
        self.first = self.next = 1  # the numbers of this series' first match, and of the next
        self.finished = 0
        self.steps = [*[self.play] * 5, self.undo, self.dispute, self.settle, self.void, self.swap]
        self.steps += [club.simulation.restart]

    async def start(self):
        club = self.club
        seen = await club.run(club.ben, "challenge", opponent=club.cy, best_of=self.best_of)
        self.card = Game(club, seen.message.id)
        await club.press(club.cy, self.card, "Accept")

    @property
    def games(self):
        return {number: it for number, it in self.winners.items() if number >= self.first}

    @property
    def wins(self):
        return [list(self.games.values()).count(name) for name in NAMES]

    @property
    def is_decided(self):
        return max(self.wins) > self.best_of // 2

    async def again(self):
        await self.settle()
        seen = await self.club.press(self.club.ben, self.card, "Again")
        self.card, self.first = Game(self.club, seen.message.id), self.next
        self.finished += 1

    async def play(self):
        if self.is_decided:
            await self.again()
        await self.club.wait(90)
        winner, loser = map(self.club.member, self.rng.sample(NAMES, 2))
        tap = self.card.buttons[f"{winner.name} won"]
        who = self.rng.choice([winner, loser, self.club.eve, None])
        if who:
            seen = await self.club.press(who, self.card, f"{winner.name} won")
        else:
            who, seen = winner, await self.club.beat(winner, loser)
        if "Rematch" in seen.buttons:
            seen = await self.club.press(who, seen, "Rematch")
        self.winners[self.next] = winner.name
        self.next += 1
        self.card = self.latest_card()

        other = winner if who is loser else loser
        (await self.club.forge(other, self.card, tap)).refused("already recorded")
        if self.card.is_open:
            question = await self.club.press(other, self.card, f"{winner.name} won")
            await self.club.press(other, question, "Same game")

    def latest_card(self):
        """A typed result moves a card that is over an hour old."""
        cards = [Game(self.club, message.id) for message in self.club.channel.history()]
        return max((it for it in cards if "Best of" in it), key=lambda it: it.id)

    async def undo(self):
        if undo := self.card.buttons.get("Undo"):
            for who in (self.club.ben, self.club.cy, self.club.eve):
                if not (await self.club.press(who, self.card, "Undo")).private:
                    del self.winners[int(undo.partition("@")[0].split(":")[1])]
                    return

    async def dispute(self):
        if "Dispute" in self.card.buttons:
            await self.club.press(self.club.member(self.rng.choice(NAMES)), self.card, "Dispute")

    async def settle(self):
        while labels := {"Confirm", "Rule: it stands"} & set(self.card.buttons):
            await self.club.press(self.club.ada, self.card, min(labels))
        assert not self.unsettled()

    async def void(self):
        if self.games and not self.is_decided:
            number = self.rng.choice(list(self.games))
            await self.club.apply("match void", id=number)
            del self.winners[number]

    async def swap(self):
        if self.games and not self.is_decided:
            number = self.rng.choice(list(self.games))
            await self.club.apply("match edit", id=number, result="swap")
            self.winners[number] = NAMES[self.winners[number] == "Ben"]

    def unsettled(self):
        return self.club.sql("SELECT number FROM matches WHERE status IN ('pending', 'disputed')")

    async def check(self):
        await self.club.wait(10)
        names = dict(self.club.sql("SELECT id, name FROM players"))
        rows = self.club.sql("SELECT number, sides FROM matches WHERE status != 'void'")
        assert {n: names[json.loads(sides)[0][1][0]] for n, sides in rows} == self.winners

        assert open_games(self.club) == ([] if self.is_decided else [self.card])
        most, fewest = max(self.wins), min(self.wins)
        if most > fewest:
            ahead, behind = NAMES if self.wins[0] == most else NAMES[::-1]
            verb = "beat" if self.is_decided else "leads"
            assert f"{ahead} {verb} {behind} {most}–{fewest}" in self.card
        elif most:
            assert f"{most}–{most}" in self.card
        waits = "Counts once" in self.card or "Disputed by" in self.card
        assert waits == bool(self.unsettled())


@pytest.mark.parametrize("seed", range(4))
async def test_every_game_of_a_series_counts_once_and_its_card_has_the_score(club, seed):
    if seed % 2:
        club.make_community()
    series = Series(club, seed)
    await series.start()
    for _ in range(45):
        await series.rng.choice(series.steps)()
        await series.check()
    assert series.finished
