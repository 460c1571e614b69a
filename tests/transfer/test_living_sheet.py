"""A club keeps one sheet, and imports it again and again. Each game is always there once.

The test keeps its own list of what was played, and compares the server's log with it.
"""

import json
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from random import Random
from zoneinfo import ZoneInfo

import pytest

from tests.transfer.test_reimport import ASKS, UPDATE, export, forget

NAMES = ["Pat", "Sam", "Kim", "Lou", "Ben", "Dot"]
ZONES = ["UTC", "Europe/Berlin", "America/Los_Angeles", "Pacific/Auckland", "Asia/Kolkata"]


@dataclass
class Played:
    day: date
    written: list  # the winner and the loser, as the sheet has them
    ruled: list | None = None  # as a scorekeeper has them
    is_void: bool = False
    is_imported: bool = False


class Keeper:
    def __init__(self, club, seed):
        self.club, self.rng = club, Random(seed)
        self.games, self.exports = [], []
        self.day = date(2025, 1, 13)
        self.aliases = {}  # a misspelling that was merged, and whom it means
        self.players = {}  # each person's id on the server
        self.forgotten, self.questions = [], 0
        self.is_current = True  # the server has seen every correction

    def sheet(self):
        """Saved differently each time."""
        rng = self.rng
        separator, style = rng.choice(",;\t"), rng.choice(["%Y-%m-%d", "%d.%m.%Y", "%d %b %Y"])
        case, date_once = rng.choice([str, str.upper]), rng.random() < 0.5
        rows, previous = [["Date", "Winner", "Loser"]], None
        for game in self.games:
            day = "" if date_once and game.day == previous else game.day.strftime(style)
            rows.append([day, *map(case, game.written)])
            previous = game.day
        return rng.choice(["\n", "\r\n"]).join(map(separator.join, rows))

    async def upload(self, file):
        """It is always the same sheet, and a row that is gone wasn't played."""
        club = self.club
        preview = seen = await club.upload(file, "Day first")
        self.questions += ASKS in seen
        assert not (self.is_current and ASKS in seen), (
            "a sheet that has only grown is not asked about"
        )
        for label in (UPDATE, "Void them", "Apply", "Link and apply"):
            if label in seen.buttons:
                seen = await club.press(club.ada, preview, label)

    async def do_import(self):
        await self.upload(self.sheet())
        for game in self.games:
            game.is_imported = True
        self.is_current = True
        self.check()

    async def do_play(self):
        self.day += timedelta(days=self.rng.choice([0, 1, 7]))
        for _ in range(self.rng.randint(1, 4)):
            self.games.append(Played(self.day, self.rng.sample(NAMES, 2)))

    async def do_remember_a_game(self):
        index = self.rng.randrange(len(self.games))
        # Beside a match that a scorekeeper changed, a like row can't be told from its own.
        if not self.is_contested(self.games[index].day):
            self.games.insert(index, Played(self.games[index].day, self.rng.sample(NAMES, 2)))

    async def do_correct_the_sheet(self):
        game = self.rng.choice(self.games)
        if self.is_contested(game.day):
            return
        if self.rng.random() < 0.5 or set(map(self.person, game.written)) & set(self.forgotten):
            game.written.reverse()
        else:
            game.written[1] = self.rng.choice(
                sorted(set(NAMES) - set(map(self.person, game.written)))
            )
        self.is_current = False

    async def do_rewrite_a_row(self):
        """Every cell of it."""
        game = self.rng.choice(self.games)
        if not self.is_contested(game.day):
            game.written = self.rng.sample(sorted(set(NAMES) - set(game.written)), 2)
            self.move([game])

    async def do_move_a_day(self):
        day = self.rng.choice(self.games).day
        if not self.is_contested(day):
            self.move([game for game in self.games if game.day == day])

    async def do_delete_a_row(self):
        game = self.rng.choice(self.games)
        if self.games[1:] and not (game.ruled or self.is_contested(game.day)):
            self.games = [other for other in self.games if other is not game]
            self.is_current = False

    def move(self, games):
        day = games[0].day + timedelta(days=self.rng.choice([-7, -1, 1, 2]))
        for game in [] if self.is_contested(day) else games:
            game.day = day
        self.games.sort(key=lambda game: game.day)
        self.day, self.is_current = max(self.day, day), False

    async def do_edit(self):
        await self.settle()
        if not (standing := [game for game in self.games if not game.is_void]):
            return
        game, number = self.rng.choice(list(zip(standing, self.numbers(), strict=True)))
        if self.rng.random() < 0.3:
            await self.club.apply("match void", id=number)
            game.is_void = True
        else:
            await self.club.apply("match edit", id=number, result="swap")
            game.ruled = (game.ruled or game.written)[::-1]
            if self.rng.random() < 0.5:
                game.written, game.ruled, self.is_current = game.ruled, None, False
                await self.do_import()

    async def do_merge(self):
        name = self.rng.choice(["Pat", "Sam", "Kim"])
        slip = name + name[-1]
        await self.settle()
        if slip not in self.aliases and name in self.players.values():
            self.games.append(Played(self.day, [slip, "Lou"]))
            await self.upload(self.sheet())
            await self.club.apply("player merge", player=slip, into=name)
            self.aliases[slip] = name

    async def do_forget(self):
        name = self.rng.choice(["Ben", "Dot"])
        await self.settle()
        if name in self.players.values() and name not in self.forgotten:
            await forget(self.club, self.club.members[name])
            await self.club.wait(60)
            self.forgotten.append(name)

    async def do_move(self):
        await self.club.run(self.club.ada, "settings timezone", value=self.rng.choice(ZONES))

    async def do_export(self):
        await self.settle()
        if not self.numbers():
            return
        self.exports.append(await export(self.club))
        preview = await self.club.upload(self.rng.choice(self.exports))
        assert "Nothing new to import" in preview

    async def settle(self):
        if not (self.is_current and all(game.is_imported for game in self.games)):
            await self.do_import()

    def is_contested(self, day):
        return any(it.day == day and (it.ruled or it.is_void) for it in self.games)

    def person(self, name):
        return self.aliases.get(name, name)

    def numbers(self):
        return [
            number
            for (number,) in self.club.sql(
                "SELECT number FROM matches WHERE status = 'counted' ORDER BY at, seq"
            )
        ]

    def check(self):
        sql = self.club.sql
        roots = dict(sql("SELECT id, coalesce(merged_into, id) FROM players"))
        for number, name in sql("SELECT id, name FROM players"):
            self.players.setdefault(roots[number], self.person(name.title()))
        zone = ZoneInfo(sql("SELECT timezone FROM servers")[0][0])
        logged = [
            (
                datetime.fromtimestamp(at, zone).date(),
                *(self.players[roots[p]] for _, (p,) in json.loads(sides)),
            )
            for at, sides in sql(
                "SELECT at, sides FROM matches WHERE status = 'counted' ORDER BY at, seq"
            )
        ]
        played = [
            (game.day, *map(self.person, game.ruled or game.written))
            for game in self.games
            if not game.is_void
        ]
        assert logged == played
        assert not {name.title() for (name,) in sql("SELECT name FROM players")} & {*self.forgotten}


@pytest.mark.parametrize("seed", range(6))
async def test_each_game_is_there_once(club, seed):
    keeper = Keeper(club, seed)
    pairs = list(zip(NAMES, NAMES[1:] + NAMES[:1], strict=True))
    keeper.games = [Played(keeper.day, list(pair)) for pair in pairs[: 1 if seed % 2 else None]]
    await keeper.do_import()
    mistakes = [keeper.do_correct_the_sheet, keeper.do_rewrite_a_row, keeper.do_move_a_day]
    for mistake in mistakes:
        await mistake()
        await keeper.do_import()
    steps = [getattr(keeper, name) for name in dir(keeper) if name.startswith("do_")]
    steps += [keeper.do_play, keeper.do_correct_the_sheet] * 2
    for _ in range(40):
        await keeper.rng.choice(steps)()
    await keeper.do_import()
    assert keeper.questions and "Nothing new to import" in await club.upload(
        keeper.sheet(), "Day first"
    )
