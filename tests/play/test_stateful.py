"""Seeded evenings with everything on at once, and full of mistakes.

One channel has a night on Foosball with own tables, challenges and series on both ladders, a league
and a Swiss on Chess, and a cup on Foosball. After each step, every game that was played counts
once, on its ladder and for its event, and its card says so.
"""

import re

import pytest

from tests.support import cups
from tests.support.club import DAY
from tests.support.evening import Evening, Played
from tests.support.games import Game, night, own_table, set_up, swap

LADDERS = ("Foosball", "Chess")


class Steps(Evening):
    async def begin(self, seed):
        club, everyone = self.club, ", ".join(member.mention for member in self.people)
        for name in LADDERS:
            await club.run(club.ada, "ladder create", name=name)
        await cups.start(club, "round-robin", everyone, name="League", ladder="Chess")
        await cups.start(club, "double-elimination", everyone, ladder="Foosball", best_of=3)
        self.swiss = await cups.create(club, "swiss", name="Swiss", ladder="Chess", rounds=5)
        for member in self.people[:4]:
            await club.press(member, self.swiss, "Join")
        await club.press(club.ada, self.swiss, "Start")
        options = {"starter": club.ada, "format": (1, 1, 2, 0)[seed % 4], "tables": 2}
        self.panel = await night(club, *self.people[: 3 + seed % 4], **options)

    def any_game(self, *, by_tap=False):
        """Each kind is as likely as another, though the league has many more games."""
        games = [it for it in self.arranged() if it.sides[1:] and (it.takes_taps or not by_tap)]
        kinds = sorted({game.caption for game in games})
        kind = self.rng.choice(kinds) if kinds else None
        return self.rng.choice([it for it in games if it.caption == kind]) if kind else None

    def any_result(self):
        return self.rng.choice(list(self.played.items())) if self.played else (None, None)

    async def play(self, game):
        await self.club.wait(self.rng.choice([90, 240]))
        sides = self.rng.sample(game.sides, len(game.sides))
        return Played(sides, game.ladder, game, self.one_of(sides), game.card and game.card.buttons)

    # Recording

    async def tap_result(self):
        if game := self.any_game(by_tap=True):
            played = await self.play(game)
            is_bystander = self.rng.random() < 0.2
            who = played.reporter = self.club.eve if is_bystander else played.reporter
            await self.answer(who, await self.tap(who, game, played.sides), played)
            if is_bystander:
                await self.club.press(self.one_of(played.sides), game.card, "Confirm")
            await self.note(played)

    async def type_result(self):
        if game := self.any_game():
            await self.report(await self.play(game), names_ladder=self.rng.random() < 0.3)

    async def type_friendly(self):
        await self.club.wait(90)
        sides = [(member.name,) for member in self.rng.sample(self.people, 2)]
        played = Played(sides, self.rng.choice(LADDERS), None, self.one_of(sides))
        await self.report(played, names_ladder=True)

    async def report(self, played, names_ladder):
        game, before = played.game, self.arranged()
        is_fresh = game and game.is_announced and "earlier game" not in game.card
        options = {"ladder": played.ladder} if names_ladder else {}
        seen = await self.type(played.reporter, played.sides, **options)
        was_asked = await self.answer(played.reporter, seen, played)
        [(filled,)] = self.club.sql("SELECT fixture FROM matches WHERE number = ?", self.last_match)
        if filled != self.fixture_of(game):
            # Only the one fresh game of these players may take a report unasked.
            [taken] = [it for it in before if self.fixture_of(it) == filled]
            assert not (was_asked or is_fresh) and taken.card and taken.is_announced
            assert taken.ladder == played.ladder or not names_ladder
            await self.reassign(self.last_match, game, ladder=played.ladder)
        await self.note(played)

    async def note(self, played):
        """Often another of its players hasn't seen that it is recorded, and tells of it again."""
        self.played[self.last_match] = played
        who = self.one_of(played.sides)
        if who is played.reporter:
            return
        await self.club.wait(self.rng.choice([5, 90, 400]))
        teams = sorted(map(sorted, played.sides))
        alike = [
            it for it in self.arranged() if it.takes_taps and sorted(map(sorted, it.sides)) == teams
        ]
        if alike and len(teams) == 2:
            seen = await self.tap(who, self.rng.choice(alike), played.sides)
        else:
            seen = await self.type(who, played.sides)
        await self.answer(who, seen, played, is_new=False)

    # Slips

    async def slip(self):
        """A tap on a game that isn't over, and its Undo."""
        if game := self.any_game(by_tap=True):
            tapped = await self.play(game)
            who = tapped.reporter
            await self.answer(who, await self.tap(who, game, tapped.sides), tapped)
            await self.club.press(who, game.card, "Undo")

    async def tap_late(self):
        _, played = self.any_result()
        if played and (stale := [it for it in (played.buttons or {}).values() if "game-won" in it]):
            card = self.card("fixture", self.fixture_of(played.game))
            if card and "Match" in card and "Best of" not in card:
                late = await self.club.forge(self.club.ada, card, self.rng.choice(stale))
                late.refused("already recorded")

    async def dispute(self):
        number, played = self.any_result()
        who = played and self.one_of(played.sides)
        if played and who is not played.reporter:
            card = await self.club.run(who, "match show", id=number)
            if "Dispute" in card.buttons:
                await self.club.press(who, card, "Dispute")
                by, label = self.rng.choice([(who, "Retract"), (self.club.ada, "Rule: it stands")])
                await self.club.press(by, card, label)

    # Corrections

    async def void(self):
        number, played = self.any_result()
        if played:
            self.corrected.add(self.fixture_of(played.game))
            await self.club.apply("match void", id=number)
            if self.rng.random() < 0.5:
                await self.club.apply("match restore", id=number)
            else:
                del self.played[number]

    async def swap(self):
        number, played = self.any_result()
        if played:
            await self.club.apply("match edit", id=number, result="swap")
            played.sides = played.sides[::-1]

    async def make_friendly(self):
        number, played = self.any_result()
        if played and played.game:
            await self.reassign(number, None)
            played.game = None

    async def reassign(self, number, game, **options):
        self.corrected.add(
            self.club.sql("SELECT fixture FROM matches WHERE number = ?", number)[0][0]
        )
        value = f"game:{game.id}" if game else "A friendly"
        await self.club.apply("match edit", id=number, counts_for=value, **options)

    # Arranging

    async def come_or_go(self):
        label = self.rng.choice(["Join", "Join", "Leave"])
        await self.club.press(self.rng.choice(self.people), self.panel, label)

    async def set_up(self):
        format, tables = self.rng.randrange(-1, 3), self.rng.randint(1, 3)
        await set_up(self.club, self.club.ada, self.panel, format, tables)
        if "Deal" in self.card("night", 1).buttons:
            await self.club.press(self.club.ada, self.panel, "Deal")

    async def open_table(self):
        opener, *others = self.rng.sample(self.people, self.rng.randint(2, 4))
        table = await own_table(self.club, opener, self.panel, *others, typed="Chess")
        label = self.rng.choice(["Start", "Start", "Get up", "Close", "Sit here"])
        await self.club.press(opener, table, label)

    async def challenge(self):
        one, other, *rest = self.rng.sample(self.people, 4)
        options = {"ladder": self.rng.choice(LADDERS), "best_of": self.rng.choice([1, 3])}
        if self.rng.random() < 0.25:
            card = await self.club.run(one, "challenge", format=2, **options)
            for member in [other, *rest] if "Join" in card.buttons else []:
                await self.club.press(member, card, "Join")
            return
        card = await self.club.run(one, "challenge", opponent=other, **options)
        if "Accept" in card.buttons and (
            label := self.rng.choice(["Accept", "Accept", "Decline", None])
        ):
            (await self.club.press(self.club.eve, card, label)).refused("can answer this")
            await self.club.press(other, card, label)

    async def again(self):
        number, played = self.any_result()
        card = played and await self.club.run(self.club.eve, "match show", id=number)
        if played and "Again" in card.buttons:
            (await self.club.press(self.club.eve, card, "Again")).refused("for the players")
            before = len(self.arranged())
            for _ in range(2):
                await self.club.press(self.one_of(played.sides), card, "Again")
            assert len(self.arranged()) - before <= 1

    async def call_off(self):
        game = self.any_game(by_tap=True)
        if game and "Call off" in game.card.buttons:
            (await self.club.press(self.club.eve, game.card, "Call off")).refused("can't call")
            await self.club.press(self.one_of(game.sides), game.card, "Call off")

    async def substitute(self):
        games = [
            it for it in self.arranged() if it.takes_taps and "Swap a player" in it.card.buttons
        ]
        if games:
            game, new = self.rng.choice(games), self.rng.choice(self.people)
            leaving = self.one_of(game.sides)
            await swap(self.club, leaving, game.card, leaving.name, member=[new])

    async def skip(self):
        panel = Game(self.club, self.swiss.message.id)
        if "Skip the next round" in panel.buttons:
            who = self.rng.choice(self.people[:4])
            skipped = await self.club.press(who, panel, "Skip the next round")
            self.skips.add((who.name, stage := int(re.search(r"round (\d)", skipped.text)[1])))
            if self.rng.random() < 0.3:
                await self.club.press(who, skipped, "Take that back")
                self.skips.remove((who.name, stage))

    async def restart(self):
        await self.club.simulation.restart()

    async def leave_unconfirmed(self):
        """A bystander taps the last results, and everyone goes home."""
        for kind in ("Swiss", "League", "Table 1"):
            games = [it for it in self.arranged() if it.takes_taps and it.caption == kind]
            for game in games[:1]:
                played = await self.play(game)
                seen = await self.tap(self.club.eve, game, played.sides)
                await self.answer(self.club.eve, seen, played)
                await self.club.wait(10)
                stands = "if nobody disputes it" in game.card
                assert stands == (kind == "Swiss") or kind == "Table 1"  # nobody joined the league
                if stands:
                    self.played[self.last_match] = played
                else:
                    await self.club.press(self.club.eve, game.card, "Undo")
        await self.club.wait(2 * DAY)


WEIGHTS = {
    Steps.tap_result: 5, Steps.type_result: 6, Steps.type_friendly: 2, Steps.slip: 2,
    Steps.tap_late: 1, Steps.dispute: 1, Steps.void: 1, Steps.swap: 1, Steps.make_friendly: 1,
    Steps.come_or_go: 2, Steps.set_up: 1, Steps.open_table: 2, Steps.challenge: 2, Steps.again: 1,
    Steps.call_off: 1, Steps.substitute: 2, Steps.skip: 2, Steps.restart: 0.5,
}  # fmt: skip


@pytest.mark.parametrize("seed", range(4))
async def test_every_game_counts_once_on_its_ladder_and_for_its_event(club, seed):
    evening = Steps(club, seed)
    await evening.begin(seed)
    for step in evening.rng.choices(list(WEIGHTS), list(WEIGHTS.values()), k=70):
        await step(evening)
        await evening.check()
    await evening.leave_unconfirmed()
    await evening.check()
    assert len(evening.played) >= 15 and len(evening.questions) >= 3
    filled = club.sql("SELECT DISTINCT kind FROM fixtures JOIN matches ON fixture = fixtures.id")
    assert ("tournament",) in filled and len(filled) >= 3
