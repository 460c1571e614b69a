"""Seeded evenings full of mistakes, checked after each step against what really happened.

`World` knows only the games' cards, whatever made them. An origin adds a class with a `start`
and its own `steps`, and a line in `ORIGINS`.
"""

import json
from dataclasses import dataclass
from random import Random

import pytest

from tests.support.games import Game, night, open_games, own_table, set_up, tap_in


@dataclass
class Played:
    game: Game
    sides: list  # of names, best first
    reporter: object
    buttons: dict  # as they were before it was recorded
    ladder: str
    is_final: bool = False


class World:
    def __init__(self, club, seed):
        self.club, self.rng = club, Random(seed)
        self.people = [club.member(f"P{n}") for n in range(7)]
        self.in_play = {}  # by message
        self.played = {}  # by match number
        self.ladders = {}  # as each game's card named it while it was open
        self.last_match = 0
        self.steps = [
            *[self.tap_result] * 4,
            *[self.type_result] * 2,
            *(self.tap_late, self.undo, self.dispute, self.settle, self.void, self.swap),
            *(self.call_off, self.call_off_as_outsider, club.simulation.restart),
        ]

    def any_game(self):
        return self.rng.choice(list(self.in_play.values())) if self.in_play else None

    def any_result(self):
        return self.rng.choice(list(self.played.items())) if self.played else (None, None)

    def player_in(self, sides):
        return self.club.members[self.rng.choice([name for side in sides for name in side])]

    def note(self, game, sides, reporter, buttons):
        self.last_match += 1
        self.played[self.last_match] = Played(game, sides, reporter, buttons, self.ladders[game.id])
        del self.in_play[game.id]

    def take_back(self, number):
        game = self.played.pop(number).game
        self.in_play[game.id] = game

    async def answer(self, who, seen, label):
        return await self.club.press(who, seen, label) if label in seen.buttons else seen

    async def tap(self, who, game, sides):
        names = [" + ".join(side) for side in sides]
        return await tap_in(
            self.club, who, game, *(names[:-1] if names[2:] else [f"{names[0]} won"])
        )

    async def type(self, who, sides):
        mentions = [[self.club.members[name].mention for name in side] for side in sides]
        order = " > ".join(" + ".join(side) for side in mentions)
        return await self.club.run(who, "report ranking", order=order)

    async def tap_result(self):
        if not (game := self.any_game()):
            return
        await self.club.wait(90)
        sides, buttons = self.rng.sample(game.sides, len(game.sides)), game.buttons
        who = self.club.eve if self.rng.random() < 0.2 else self.player_in(sides)
        await self.answer(who, await self.tap(who, game, sides), "Rematch")
        self.note(game, sides, who, buttons)
        await self.tell_it_again(sides, who)

    async def type_result(self):
        if not (picked := self.any_game()):
            return
        await self.club.wait(90)
        alike = [it for it in open_games(self.club) if it.players == picked.players]
        game = alike[0]
        sides, buttons = self.rng.sample(game.sides, len(game.sides)), game.buttons
        who = self.player_in(sides)
        seen = await self.answer(who, await self.type(who, sides), "Rematch")
        if "A friendly" in seen.buttons:
            seen = await self.club.press(who, seen, seen.buttons[0])
        if "Undo" in seen.buttons and "Match" in seen:  # its card was out of sight, and has moved
            self.ladders[seen.message.id] = self.ladders[game.id]
            del self.in_play[game.id]
            game = self.in_play[seen.message.id] = Game(self.club, seen.message.id)
        self.note(game, sides, who, buttons)
        await self.tell_it_again(sides, who)

    async def tell_it_again(self, sides, reporter):
        """Another of its players hasn't seen that it is recorded."""
        who = self.player_in(sides)
        if who is reporter:
            return
        new = [it for it in open_games(self.club) if it.id not in self.in_play]
        alike = [it for it in new if sorted(it.sides) == sorted(sides)]
        question = await (self.tap(who, alike[0], sides) if alike else self.type(who, sides))
        await self.club.press(who, question, "Same game")

    async def tap_late(self):
        _, result = self.any_result()
        if result:
            stale = [it for it in result.buttons.values() if it.startswith("game-")]
            late = await self.club.forge(self.club.ada, result.game, self.rng.choice(stale))
            late.refused("already recorded")

    async def undo(self):
        number, result = self.any_result()
        if result and not result.is_final:
            await self.club.press(result.reporter, result.game, "Undo")
            self.take_back(number)

    async def dispute(self):
        _, result = self.any_result()
        if result and not result.is_final:
            await self.club.press(self.player_in(result.sides), result.game, "Dispute")

    async def settle(self):
        for result in self.played.values():
            for label in {"Confirm", "Rule: it stands"} & set(result.game.buttons):
                await self.club.press(self.club.ada, result.game, label)
                result.is_final = label != "Confirm"

    async def void(self):
        number, result = self.any_result()
        if result:
            await self.club.apply("match void", id=number)
            self.take_back(number)

    async def swap(self):
        number, result = self.any_result()
        if result:
            await self.club.apply("match edit", id=number, result="swap")
            result.sides, result.is_final = result.sides[::-1], True

    async def call_off(self):
        if game := self.any_game():
            await self.club.press(self.player_in(game.sides), game, "Call off")
            del self.in_play[game.id]

    async def call_off_as_outsider(self):
        if game := self.any_game():
            who = self.rng.choice(
                [it for it in self.people if it.name not in game.players] or [self.club.eve]
            )
            (await self.club.press(who, game, "Call off")).refused("can't call")

    async def check(self):
        await self.club.wait(10)
        names = dict(self.club.sql("SELECT id, name FROM players"))
        rows = self.club.sql("SELECT number, sides, status FROM matches WHERE status != 'void'")
        logged = {
            number: [{names[player] for player in side} for _, side in json.loads(sides)]
            for number, sides, _ in rows
        }
        assert logged == {n: list(map(set, it.sides)) for n, it in self.played.items()}

        shown = {game.id: game for game in open_games(self.club)}
        for game in self.in_play.values():
            assert game.id in shown or "still in an earlier game" in game
        self.in_play = shown
        for game in shown.values():
            self.ladders[game.id] = game.message.embeds[0].title.split(" · ")[-1]

        words = {"counted": "→", "pending": "Counts once", "disputed": "Disputed"}
        for number, _, status in rows:
            result = self.played[number]
            assert f"Match {number} · {result.ladder}" in result.game and not result.game.is_open
            assert [it for it in words if words[it] in result.game] == [status]
            headline = result.game.message.embeds[0].description.strip("*")
            assert headline.startswith(" + ".join(result.sides[0]))


class Night:
    def __init__(self, world):
        self.world, self.club, self.rng = world, world.club, world.rng
        self.steps = [self.come_or_go, self.come_or_go, self.set_up, self.deal]
        self.steps += [self.open_table, self.open_table, self.use_table, self.use_table]
        self.tables = []

    async def start(self, seed):
        early = self.world.people[: 2 + seed]
        options = {"starter": self.club.ada, "format": (1, 1, 2, 0)[seed % 4], "tables": 2}
        self.panel = await night(self.club, *early, **options)
        await self.club.run(self.club.ada, "ladder create", name="Azul")
        opener, other = self.world.people[-2:]
        table = await own_table(self.club, opener, self.panel, other, typed="Azul")
        await self.club.press(other, table, "Start")
        assert table.is_open

    async def come_or_go(self):
        label = self.rng.choice(["Join", "Leave"])
        await self.club.press(self.rng.choice(self.world.people), self.panel, label)

    async def set_up(self):
        await set_up(
            self.club, self.club.ada, self.panel, self.rng.randrange(3), self.rng.randint(1, 3)
        )

    async def deal(self):
        if "Deal" in Game(self.club, self.panel.message.id).buttons:
            await self.club.press(self.club.ada, self.panel, "Deal")

    async def open_table(self):
        """Those who sit down mostly call off the games that they are still in."""
        opener, *others = self.rng.sample(self.world.people, self.rng.randint(2, 4))
        table = await own_table(self.club, opener, self.panel, *others, typed="Azul")
        self.tables.append(table)
        for game in list(self.world.in_play.values()):
            if game.players & table.players and self.rng.random() < 0.9:
                await self.club.press(self.club.ada, game, "Call off")
                del self.world.in_play[game.id]
        await self.use_table()

    async def use_table(self):
        waiting = [table for table in self.tables if "Sit here" in table.buttons]
        if not waiting:
            return
        table = self.rng.choice(waiting)
        starts = [label for label in table.buttons if label.startswith("Start")]
        label = self.rng.choice([*starts * 4, "Sit here", "Get up", "Close"])
        sitters = table.players
        who = self.rng.choice(self.world.people) if label == "Sit here" else table.member
        await self.club.press(who, table, label)
        if table.is_open:
            assert table.players == sitters and "Azul" in table


class Challenges:
    """One challenge or call at a time, with a note of who is in it."""

    def __init__(self, world):
        self.world, self.club, self.rng = world, world.club, world.rng
        self.steps = [*[self.fill] * 3, self.back_out, self.tap_as_outsider]

    async def start(self, seed):
        await self.club.run(self.club.ada, "ladder create", name="Darts")
        await self.ask()

    async def ask(self):
        starter, opponent = self.rng.sample(self.world.people, 2)
        self.format, self.joined = self.rng.randrange(3), [starter]
        self.awaited = self.rng.choice([opponent, None])
        options = {"opponent": opponent} if self.awaited else {}
        options["ladder"] = self.rng.choice(["Main", "Darts", "Darts"])
        seen = await self.club.run(starter, "challenge", format=self.format, **options)
        self.card = Game(self.club, seen.message.id)
        self.first_buttons = self.card.buttons

    async def fill(self):
        """One more comes, or two."""
        for _ in range(self.rng.randint(1, 2)):
            if not self.card.buttons:  # it has lapsed
                await self.ask()
            free = [it for it in self.world.people if it not in self.joined]
            who = self.awaited or self.rng.choice(free)
            await self.club.press(who, self.card, "Accept" if self.awaited else "Join")
            self.joined, self.awaited = [*self.joined, who], None
            if self.format == 0 and len(self.joined) == 3:
                await self.club.press(who, self.card, "Deal")
            elif len(self.joined) != 2 * self.format:
                assert all(it.name in self.card for it in self.joined) and not self.card.is_open
                continue
            assert self.card.is_open and self.card.players == {it.name for it in self.joined}
            self.world.in_play[self.card.id] = self.card
            await self.tap_late(who)

    async def tap_late(self, who):
        late = self.rng.choice(list(self.first_buttons.values()))
        (await self.club.forge(who, self.card, late)).refused("already has its players")
        await self.ask()

    async def back_out(self):
        if "Decline" in self.card.buttons:
            await self.club.press(self.awaited, self.card, "Decline")
        elif "Leave" in self.card.buttons:
            who = self.joined.pop(self.rng.randrange(len(self.joined)))
            await self.club.press(who, self.card, "Leave")
            assert who.name not in self.card and bool(self.card.buttons) == bool(self.joined)
        if not self.card.buttons:
            await self.ask()

    async def tap_as_outsider(self):
        for label in sorted(self.card.buttons.keys() - {"Join"}):
            assert (await self.club.press(self.club.eve, self.card, label)).private


class Again:
    def __init__(self, world):
        self.world, self.club = world, world.club
        self.steps = [self.again] * 2

    async def start(self, seed):
        pass

    def alike(self, result):
        teams, is_darts = sorted(map(sorted, result.sides)), "Darts" in result.game
        on_its_ladder = [it for it in open_games(self.club) if ("Darts" in it) == is_darts]
        return [it for it in on_its_ladder if sorted(map(sorted, it.sides)) == teams]

    async def again(self):
        _, result = self.world.any_result()
        if not result or "Again" not in result.game.buttons:
            return
        before = self.alike(result)
        numbers = [it.number for it in before]
        (await self.club.press(self.club.eve, result.game, "Again")).refused("for the players")
        for _ in range(2):
            await self.club.press(self.world.player_in(result.sides), result.game, "Again")
        after = self.alike(result)
        if before:  # one of their cards may have come down the channel
            assert [it.number for it in after] == numbers
        else:
            assert len(after) == 1
        for game in before:
            del self.world.in_play[game.id]
        self.world.in_play |= {game.id: game for game in after}


ORIGINS = [Night, Challenges, Again]


@pytest.mark.parametrize("seed", range(4))
async def test_every_game_counts_once_none_vanishes_and_every_card_is_true(club, seed):
    world = World(club, seed)
    for origin in (kind(world) for kind in ORIGINS):
        await origin.start(seed)
        world.steps += origin.steps
    await world.check()
    for _ in range(80):
        await world.rng.choice(world.steps)()
        await world.check()
    assert world.last_match >= 8
    played = "SELECT DISTINCT kind FROM fixtures JOIN matches ON fixture = fixtures.id"
    assert ("dealt",) in club.sql(played) and {("call",), ("challenge",)} & set(club.sql(played))
