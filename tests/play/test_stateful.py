"""Seeded evenings with everything on at once, and full of mistakes.

One channel has nights on Foosball with own tables, challenges and series on any ladder, a league
and a Swiss on Chess, and a cup on Foosball. Its default is Darts. Any players may play any game at
any time, and report it late. After each step, every game that was reported counts once, on its
ladder, and in a tournament only if it was played for it.
"""

import re

import pytest

from tests.support import cups
from tests.support.club import DAY, HOUR
from tests.support.evening import TOURNAMENTS, Evening, Played
from tests.support.games import Game, night, own_table, set_up, swap

LADDERS = ("Foosball", "Chess", "Darts")
SHAPES = [(1, 1)] * 6 + [(2, 2), (1, 1, 1)]


class Steps(Evening):
    async def begin(self, seed):
        club, everyone = self.club, ", ".join(member.mention for member in self.people)
        for name in LADDERS:
            await club.run(club.ada, "ladder create", name=name)
        await club.run(club.ada, "ladder default", ladder="Darts")
        await cups.start(club, "round-robin", everyone, name="League", ladder="Chess")
        await cups.start(club, "double-elimination", everyone, ladder="Foosball", best_of=3)
        self.swiss = await cups.create(club, "swiss", name="Swiss", ladder="Chess", rounds=5)
        for member in self.people[:4]:
            await club.press(member, self.swiss, "Join")
        await club.press(club.ada, self.swiss, "Start")
        await self.start_night(format=(1, 1, 2, 0)[seed % 4], size=3 + seed % 4)

    async def start_night(self, format=1, size=4):
        options = {"starter": self.club.ada, "format": format, "tables": 2, "ladder": "Foosball"}
        self.panel = await night(self.club, *self.people[:size], **options)

    def any_game(self, *, by_tap=False):
        """Each kind is as likely as another, though the league has many more games."""
        games = [it for it in self.arranged() if it.sides[1:] and (it.takes_taps or not by_tap)]
        kinds = sorted({game.caption for game in games})
        kind = self.rng.choice(kinds) if kinds else None
        return self.rng.choice([it for it in games if it.caption == kind]) if kind else None

    def any_result(self):
        """A match's number, and its last game."""
        number = self.rng.choice(list(self.played)) if self.played else None
        return number, self.played[number][-1] if number else None

    async def take_back(self, who, card):
        """Undo is for a whole series, which has another button for its last game."""
        is_series = any(label.startswith("Take back") for label in card.buttons)
        await self.club.answer(who, card, "Take back" if is_series else "Undo")

    async def play(self, game):
        await self.club.wait(self.rng.choice([90, 240]))
        sides = self.rng.sample(game.sides, len(game.sides))
        return Played(sides, game.ladder, game.caption, self.today, self.one_of(sides))

    # Recording

    async def tap_result(self):
        if game := self.any_game(by_tap=True):
            played = await self.play(game)
            played.game, played.buttons = game, game.card.buttons
            is_bystander = self.rng.random() < 0.2 and "Last game" not in game.card
            who = played.reporter = self.club.eve if is_bystander else played.reporter
            await self.answer(who, await self.tap(who, game, played.sides), played)
            if is_bystander:
                await self.cards_are_drawn()
                await self.club.press(self.one_of(played.sides), game.card, "Confirm")
            await self.note(played)

    async def play_anything(self):
        """Who plays, what and why is drawn with no regard to what is arranged."""
        await self.club.wait(90)
        names = [member.name for member in self.rng.sample(self.people, 4)]
        sides = [tuple(names.pop() for _ in range(size)) for size in self.rng.choice(SHAPES)]
        purpose = self.rng.choice([None, None, *TOURNAMENTS.values(), "Challenge", "Table A"])
        ladder = self.rng.choice(LADDERS)
        await self.report_some_time(Played(sides, ladder, purpose, self.today, self.one_of(sides)))

    async def play_what_is_arranged(self):
        if game := self.any_game():
            played = await self.play(game)
            if self.rng.random() < 0.3:  # The same people play something else instead.
                played.purpose, played.ladder = None, self.rng.choice(LADDERS)
            await self.report_some_time(played)

    async def report_some_time(self, played):
        if self.rng.random() < 0.3:
            self.unreported.append(played)
        else:
            await self.report(played)

    async def report_late(self):
        if self.unreported:
            await self.report(self.unreported.pop(0))

    async def report(self, played):
        # A game can't be for a tournament that has no such game for these two.
        still_open = [game for game in self.arranged() if game.players == played.players]
        if played.tournament and (played.purpose, played.ladder) not in [
            (game.caption, game.ladder) for game in still_open
        ]:
            played.purpose = None
        await self.answer(played.reporter, await self.tell(played.reporter, played), played)
        await self.note(played)

    async def tell(self, who, played):
        """They name the ladder only if it is neither the usual one nor an arranged game's."""
        obvious = {game.ladder for game in self.arranged_for(played.players)}
        obvious.add("Foosball" if self.tonight else "Darts")
        options = {} if played.ladder in obvious else {"ladder": played.ladder}
        if played.day != self.today and self.rng.random() < 0.7:
            options["date"] = str(played.day)
        return await self.type(who, played.sides, **options)

    async def note(self, played):
        """Often another of its players hasn't seen that it is recorded, and tells of it again."""
        self.played.setdefault(self.last_match, []).append(played)
        who = self.one_of(played.sides)
        if who is played.reporter:
            return
        delay = self.rng.choice([5, 90, 400, 660, HOUR])
        await self.club.wait(delay)
        teams = sorted(map(sorted, played.sides))
        alike = [
            game
            for game in self.arranged()
            if game.takes_taps and sorted(map(sorted, game.sides)) == teams
        ]
        if alike and len(teams) == 2 and delay < 600:
            seen = await self.tap(who, self.rng.choice(alike), played.sides)
        else:
            seen = await self.tell(who, played)
        await self.answer(who, seen, played, is_new=False)

    async def sleep(self):
        """The night closes by itself, games lapse, and last night's results come in."""
        await self.club.wait(20 * HOUR)
        await self.check()
        if self.rng.random() < 0.5:
            await self.start_night()
        while self.unreported:
            await self.report_late()

    # Slips

    async def slip(self):
        """A tap on a game that isn't over, and its Undo."""
        if game := self.any_game(by_tap=True):
            tapped = await self.play(game)
            who = tapped.reporter
            await self.answer(who, await self.tap(who, game, tapped.sides), tapped)
            await self.take_back(who, game.card)

    async def tap_late(self):
        _, played = self.any_result()
        if played and (stale := [it for it in (played.buttons or {}).values() if "game-won" in it]):
            card = self.card("fixture", played.game.id)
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
            await self.club.apply("match void", id=number)
            if self.rng.random() < 0.5:
                await self.club.apply("match restore", id=number)
            else:
                del self.played[number]

    async def swap(self):
        number, played = self.any_result()
        if played:
            await self.club.apply("match edit", id=number, result="swap")
            for game in self.played[number]:
                game.sides = game.sides[::-1]

    async def make_friendly(self):
        number, played = self.any_result()
        if played and played.tournament:
            await self.club.apply("match edit", id=number, counts_for="A friendly")
            for game in self.played[number]:
                game.purpose, game.buttons = None, None

    async def move(self):
        number, played = self.any_result()
        if played:
            ladder = self.rng.choice([name for name in LADDERS if name != played.ladder])
            await self.club.apply("match edit", id=number, ladder=ladder)
            for game in self.played[number]:
                game.ladder, game.purpose = ladder, None

    # Arranging

    async def come_or_go(self):
        if not self.tonight:
            await self.start_night()
        label = self.rng.choice(["Join", "Join", "Leave"])
        await self.club.press(self.rng.choice(self.people), self.panel, label)

    async def set_up(self):
        if not self.tonight:
            return
        format, tables = self.rng.randrange(-1, 3), self.rng.randint(1, 3)
        await set_up(self.club, self.club.ada, self.panel, format, tables)
        if "Deal" in self.card("night", self.tonight).buttons:
            await self.club.press(self.club.ada, self.panel, "Deal")

    async def open_table(self):
        if not self.tonight:
            return
        opener, *others = self.rng.sample(self.people, self.rng.randint(2, 4))
        table = await own_table(
            self.club, opener, self.panel, *others, typed=self.rng.choice(LADDERS)
        )
        await self.check()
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
            game
            for game in self.arranged()
            if game.takes_taps and "Swap a player" in game.card.buttons
            if "taken back" not in game.card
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
        """Under confirmation, players and bystanders tap the last results, and all go home."""
        await self.club.run(self.club.ada, "settings confirmation", value="opponent")
        for kind in ("Swiss", "League", "Table 1"):
            games = [it for it in self.arranged() if it.takes_taps and it.caption == kind]
            for game in [game for game in games if "Best of" not in game.card][:1]:
                played = await self.play(game)
                winner = self.club.members[played.sides[0][0]]
                who = self.rng.choice([winner, self.club.eve])
                await self.answer(who, await self.tap(who, game, played.sides), played)
                await self.club.wait(10)
                stands = "if nobody disputes it" in game.card
                # Nobody pressed Join for the league.
                assert stands == (who is winner and kind != "League") or kind == "Table 1"
                if stands:
                    self.played[self.last_match] = [played]
                else:
                    await self.club.press(who, game.card, "Undo")
        await self.club.wait(2 * DAY)


WEIGHTS = {
    Steps.play_anything: 7, Steps.play_what_is_arranged: 5, Steps.report_late: 2, Steps.sleep: 1,
    Steps.tap_result: 4, Steps.slip: 2, Steps.move: 1,
    Steps.tap_late: 1, Steps.dispute: 1, Steps.void: 1, Steps.swap: 1, Steps.make_friendly: 1,
    Steps.come_or_go: 2, Steps.set_up: 1, Steps.open_table: 2, Steps.challenge: 2, Steps.again: 1,
    Steps.call_off: 1, Steps.substitute: 2, Steps.skip: 2, Steps.restart: 0.5,
}  # fmt: skip


@pytest.mark.parametrize("seed", range(2))
async def test_every_game_counts_once_on_its_ladder_and_for_its_event(club, seed):
    evening = Steps(club, seed)
    await evening.begin(seed)
    for step in evening.rng.choices(list(WEIGHTS), list(WEIGHTS.values()), k=70):
        await step(evening)
        await evening.check()
    await evening.sleep()
    await evening.leave_unconfirmed()
    await evening.check()
    assert len(evening.played) >= 15 and len(evening.questions) >= 3
    filled = club.sql("SELECT DISTINCT kind FROM fixtures JOIN matches ON fixture = fixtures.id")
    assert ("tournament",) in filled and len(filled) >= 2


async def test_a_month_on_a_server_with_one_game_is_never_asked_which_game(club):
    month = Evening(club, seed=0)
    rng, challenged = month.rng, {}

    async def report(sides):
        await club.wait(rng.randint(5, 90) * 60)
        who = month.one_of(sides)
        seen = await month.type(who, sides)
        if "Rematch" in seen.buttons:
            seen = await club.press(who, seen, "Rematch")
        assert "Was this" not in seen and "Which game" not in seen

    games = 0
    for _ in range(30):
        for _ in range(rng.randint(0, 2)):
            pair = frozenset(member.name for member in rng.sample(month.people, 2))
            if pair not in challenged:
                one, other = (club.members[name] for name in sorted(pair))
                challenged[pair] = await club.run(one, "challenge", opponent=other)
                if rng.random() < 0.7:
                    await club.press(other, challenged[pair], "Accept")
        friendlies = [rng.sample(month.people, rng.choice([2, 2, 3])) for _ in range(2)]
        lineups = [[member.name for member in friendly] for friendly in friendlies]
        for names in [*lineups, *map(sorted, challenged)]:
            await report([(name,) for name in rng.sample(names, len(names))])
            games += 1
        challenged.clear()
        await club.wait(DAY - month.now % DAY + 12 * HOUR)
    assert club.sql("SELECT count(*) FROM matches WHERE status = 'counted'") == [(games,)]
    assert club.sql("SELECT DISTINCT state FROM fixtures") == [("settled",)]
