"""Every format is played to its end, with withdrawals, forfeits, corrections and restarts.

What must hold is worked out from the stored rows alone, after every step.
"""

import json
import re
import shutil
import sqlite3
from collections import Counter
from contextlib import closing
from itertools import count
from pathlib import Path
from random import Random

import pytest

from bot.errors import Refusal
from bot.services.admin import corrections
from bot.services.core import questions
from bot.services.core.context import Actor, Answer, Member
from bot.services.followers import make_app
from bot.services.ladders import previews
from bot.services.people.lineups import Typed
from bot.services.play import results
from bot.services.play.tournaments import entries, organising, rounds, starting, views
from bot.store.database import open_database
from tests.support import cups

FORMATS = ["knockout", "double-elimination", "round-robin", "swiss"]
POINTLESS = re.compile("is over|already withdrawn|takes latecomers|already paired|as it is")
NAMES = ("latecomer", *(f"{start}{n}" for start in ("p", "late") for n in range(99)))
NEW_GUESTS = (Answer("guests", about=NAMES),)


def guests(size):
    return ", ".join(f'"P{n}"' for n in range(1, size + 1))


class ByUseCases:
    """Quick enough for every size. Several results go in one write."""

    def __init__(self, database, server=1):
        self.database, self.clock = database, count(1_800_000_000, 100)
        self.actor = Actor(server, Member(1, "Ada"), is_manager=True, channels=(1,))

    async def restart(self):
        self.app = make_app(self.database, lambda: next(self.clock), Random(0))

    async def write(self, use_case, *args):
        await self.app.write(self.actor, use_case, *args)
        if self.is_swiss and (paired := await self.app.read(self.actor, rounds.work_out, 1)):
            assert await self.app.write(self.actor, rounds.commit, paired)

    async def apply(self, proposal):
        try:
            await self.write(previews.enact, proposal, None)
        except Refusal as refusal:
            assert POINTLESS.search(str(refusal))

    async def start(self, format, size, **options):
        self.is_swiss = format == "swiss"
        await self.restart()
        plan = entries.TournamentPlan(
            "Cup", format, Typed(guests(size)), answers=NEW_GUESTS, **options
        )
        await self.write(questions.submit, plan)
        await self.write(questions.submit, starting.Start(1, answers=(Answer("keep-swiss"),)))

    async def play(self, view, outcomes):
        def tap_all(ctx):
            for game, side in outcomes:
                ctx.now = next(self.clock)
                results.TapWinner(game.fixture.id, game.progress.games, side).carry_out(ctx)

        await self.write(tap_all)

    async def withdraw(self, name):
        await self.apply(organising.Withdraw(1, name))

    async def add(self, name):
        await self.apply(organising.Add(1, Typed(f'"{name}"'), answers=NEW_GUESTS))

    async def forfeit(self, name, opponent):
        await self.apply(organising.Forfeit(1, name, opponent))

    async def correct(self, how, number):
        proposal = corrections.Settle(number, counts=how == "restore")
        if how == "edit":
            proposal = corrections.Edit(number, Typed("swap"))
        await self.apply(proposal)


class ByCommands:
    def __init__(self, club):
        self.club, self.actor = club, Actor(club.guild.id)
        self.restart = club.simulation.restart

    @property
    def app(self):
        return self.club.simulation.bot.app

    async def apply(self, command, **options):
        preview = await self.club.run(self.club.ada, command, **options)
        preview = await self.club.add_guests(self.club.ada, preview)
        if "Apply" in preview.buttons:
            await self.club.press(self.club.ada, preview, "Apply")
        else:
            assert POINTLESS.search(preview.text)

    async def start(self, format, size, **options):
        await cups.start(self.club, format, guests(size), **options)

    async def play(self, view, outcomes):
        for game, side in outcomes:
            await self.club.wait(120)
            first, second = map(view.name, game.seeds[:: -1 if side else 1])
            seen = await self.club.rank(f"{first} {'=' if side is None else '>'} {second}")
            assert "Cup" in await self.club.answer(self.club.ada, seen, "Cup")

    async def withdraw(self, name):
        await self.apply("tournament withdraw", player=name)

    async def add(self, name):
        await self.apply("tournament add", players=f'"{name}"')

    async def forfeit(self, name, opponent):
        await self.apply("tournament forfeit", player=name, opponent=opponent)

    async def correct(self, how, number):
        await self.apply(f"match {how}", id=number, **({"result": "swap"} if how == "edit" else {}))


def check(view, connection):
    tournament = view.tournament
    seed_of = {it.players[0]: seed for seed, it in enumerate(tournament.entrants, 1)}
    withdrawn = {seed for seed, it in enumerate(tournament.entrants, 1) if it.is_withdrawn}

    open_now = dict(connection.execute("SELECT id, sides FROM fixtures WHERE state = 'open'"))
    assert set(open_now) == {game.fixture.id for game in view.left}
    seats = [seed_of[player] for sides in open_now.values() for [player] in json.loads(sides)]
    assert not withdrawn & set(seats)
    assert (tournament.state == "finished") == (not open_now)

    margins, played = {}, Counter()  # by fixture, each seed's wins and the games that count
    for fixture, sides, games in connection.execute(
        "SELECT fixture, sides, games FROM matches WHERE status = 'counted' ORDER BY number",
    ):
        wins = margins.setdefault(fixture, Counter())
        has_won = 2 * max(wins.values(), default=0) > tournament.best_of
        if not has_won and (tournament.is_bracket or played[fixture] < tournament.best_of):
            for game in json.loads(games) or [{"sides": json.loads(sides)}]:
                (_, [first]), (place, _) = game["sides"]
                wins[seed_of[first]] += place > 1
                played[fixture] += 1
    points, losses = Counter(), Counter()
    for game in view.games:
        first, second = game.seeds
        if game.status == "played":
            wins = margins[game.fixture.id]
            share = 0.5 if wins[first] == wins[second] else float(wins[first] > wins[second])
            scores = {first: share, second: 1 - share}
        else:
            scores = {it: float(it not in game.pairing.forfeited) for it in game.seeds if it}
        if game.status != "open":
            points.update(scores)
            losses.update(seed for seed, score in scores.items() if not score)
    assert {rank.seed: rank.points for rank in view.ranks} == {
        n: points[n] for n in seed_of.values()
    }

    have_played = {seed for game in view.games if game.status == "played" for seed in game.seeds}
    never_came = withdrawn - have_played
    if tournament.is_bracket:
        lives = 1 if tournament.format == "knockout" else 2
        still_in = {seed for seed in seed_of.values() if losses[seed] < lives}
        assert max(losses.values(), default=0) <= lives
        assert len(seats) == len(set(seats) & still_in)
        still_in -= {seed for game in view.games if game.winner == 0 for seed in game.seeds}
        assert view.winners == ([] if open_now else list(still_in))
        assert set(view.leaders) == (still_in - withdrawn or set(view.winners))
    else:
        check_rounds(view)
        most = max((points[seed] for seed in seed_of.values() if seed not in never_came), default=0)
        assert all(points[seed] == most for seed in view.winners)
    places = {rank.seed: rank.place for rank in view.ranks}
    assert all(places[absent] > places[seed] for absent in never_came for seed in have_played)
    assert [seed_of[player] for player in tournament.winners] == view.winners


def check_rounds(view):
    seats = Counter((game.pairing.stage, seed) for game in view.games for seed in game.seeds)
    assert set(seats.values()) <= {1}
    tournament, size = view.tournament, len(view.names)
    if tournament.format == "round-robin":
        met = Counter(frozenset(game.seeds) for game in view.games)
        assert list(met.values()) == [tournament.rounds] * (size * (size - 1) // 2)
        return
    byes = [game.pairing.first for game in view.games if game.status == "bye"]
    assert len(byes) == len(set(byes))
    if tournament.state == "finished":
        assert tournament.has_run_out != (len(view.stages) == tournament.rounds)


def check_new_round(before, after):
    """A Swiss round is for all who are in, repeats no game, and leaves earlier rounds alone."""
    old, new = after.games[: len(before.games)], after.games[len(before.games) :]
    assert [game.seeds for game in old] == [game.seeds for game in before.games]
    if new:
        present = [n for n, it in enumerate(after.tournament.entrants, 1) if not it.is_withdrawn]
        assert sorted(seed for game in new for seed in game.seeds if seed) == present
        met = {frozenset(game.seeds) for game in old if game.status == "played"}
        assert not met & {frozenset(game.seeds) for game in new}


async def play_out(driver, database, format, size):
    with closing(sqlite3.connect(database)) as connection:
        return await play_checking(driver, connection, format, size)


async def play_checking(driver, connection, format, size):
    rng, voided = Random(f"{format} {size}"), []
    mishaps = 8 if size <= 16 else 3  # Each one derives the whole tournament several times.
    options = {"best_of": 3} if size % 5 == 0 and size < 16 else {}
    if format == "round-robin" and size in (3, 4):
        options["rounds"] = 2
    await driver.start(format, size, **options)
    view = await driver.app.read(driver.actor, views.view, 1)
    for step in range(200):
        check(view, connection)
        if not (view.left or mishaps):
            return view
        if view.left and (step % 2 == 0 or not mishaps):
            # While mishaps are to come, some games are left open for them.
            games = rng.sample(view.left, 1 + len(view.left) * 2 // 3) if mishaps else view.left
            await driver.play(view, [(game, rng.choice([0, 0, 1, 1, None])) for game in games])
        else:
            mishaps -= 1
            await mishap(driver, view, rng, voided)
        before, view = view, await driver.app.read(driver.actor, views.view, 1)
        if format == "swiss":
            check_new_round(before, view)
    pytest.fail("It never ended")


async def mishap(driver, view, rng, voided):
    played = [match.number for game in view.games for match in game.progress.matches]
    gone = [
        it for it, e in zip(view.names, view.tournament.entrants, strict=True) if e.is_withdrawn
    ]
    kind = rng.choice(["withdraw", "add", "forfeit", "edit", "edit", "void", "restore", "restart"])
    if kind == "withdraw":
        await driver.withdraw(rng.choice(view.names))
    elif kind == "add":
        await driver.add(rng.choice([*gone, f"Late{len(view.names)}"]))
    elif kind == "forfeit" and view.left:
        await driver.forfeit(*map(view.name, rng.sample(rng.choice(view.left).seeds, 2)))
    elif kind == "edit" and played:
        await driver.correct(kind, rng.choice(played))
    elif kind == "void" and played:
        voided.append(rng.choice(played))
        await driver.correct(kind, voided[-1])
    elif kind == "restore" and voided:
        await driver.correct(kind, voided.pop())
    else:
        await driver.restart()


SIZES = [(it, n) for it in FORMATS for n in range(2, 34) if (it, n) != ("round-robin", 33)]


@pytest.mark.parametrize(("format", "size"), SIZES)
async def test_every_size_is_played_to_its_end(empty_database, tmp_path, format, size):
    database = Path(shutil.copy(empty_database, tmp_path))
    async with open_database(database) as opened:
        view = await play_out(ByUseCases(opened), database, format, size)
    assert view.tournament.state == "finished"


@pytest.mark.parametrize("format", FORMATS)
async def test_through_the_commands(club, format):
    view = await play_out(ByCommands(club), club.database, format, 6)
    await club.wait(60)
    assert not cups.to_play(club)
    assert f"🥇 {view.name(view.winners[0])}" in cups.posted(club, "🥇")[-1]
