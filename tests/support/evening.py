"""A model of some evenings in one channel, which knows what was really played.

Its players know what they can see in the channel, and nothing of how the bot decides.
"""

import json
from dataclasses import dataclass
from random import Random

from bot.services.core.context import Actor
from bot.services.play.tournaments import views
from tests.support.club import HOUR
from tests.support.games import Game, tap_in

CAPTIONS = {"extra": "Again", "again": "Again", "challenge": "Challenge", "call": "Open call"}
TOURNAMENTS = {1: "League", 2: "Cup", 3: "Swiss"}


@dataclass(frozen=True)
class Arranged:
    """A game that its players know of: a fixture, or a table or challenge that has yet to start."""

    table: str  # of the database
    id: int
    caption: str
    ladder: str
    sides: tuple
    card: Game | None
    is_open_to_all: bool = False

    @property
    def players(self):
        return {name for side in self.sides for name in side}

    @property
    def takes_taps(self):
        return self.table == "fixtures" and self.card

    def is_for(self, players):
        if self.is_open_to_all:
            return len(self.players & players) >= 2
        return self.players == players and (len(players) > 2 or len(self.sides) == 2)


@dataclass
class Played:
    sides: list  # of names, best first
    ladder: str
    purpose: str | None  # the caption of what it was played for, or None for a friendly
    day: object
    reporter: object = None
    game: Arranged | None = None  # on whose card it was tapped
    buttons: dict | None = None  # of that card, as they were before it was recorded

    @property
    def players(self):
        return {name for side in self.sides for name in side}

    @property
    def tournament(self):
        return self.purpose if self.purpose in TOURNAMENTS.values() else None


class Evening:
    def __init__(self, club, seed):
        self.club, self.rng = club, Random(seed)
        self.people = [club.member(name) for name in ("Fay", "Gil", "Hana", "Ike", "Jun", "Kit")]
        self.played = {}  # each match's games, by its number
        self.unreported = []
        self.last_seen = {}  # each arranged game, and when it was last open
        self.skips = set()  # of the Swiss, by name and round
        self.questions = set()  # the answers that were given

    # What the players can see

    def arranged(self):
        names = dict(self.club.sql("SELECT id, name FROM players"))
        found = []
        for number, kind, owner, slot, ladder, sides in self.club.sql(
            """SELECT fixtures.id, kind, owner, slot, name, sides FROM fixtures
               JOIN ladders ON ladder = ladders.id WHERE state = 'open' ORDER BY fixtures.id"""
        ):
            table = f"Table {slot if kind == 'dealt' else chr(64 + slot)}"
            caption = TOURNAMENTS[owner] if kind == "tournament" else CAPTIONS.get(kind, table)
            teams = tuple(tuple(names[player] for player in side) for side in json.loads(sides))
            card = self.card("fixture", number)
            is_open_to_all = kind == "own-table" or (kind == "call" and len(teams[0]) > 1)
            found.append(Arranged("fixtures", number, caption, ladder, teams, card, is_open_to_all))
        for number, slot, ladder, joined, awaited in self.club.sql(
            """SELECT challenges.id, slot, name, joined, awaited FROM challenges
               JOIN ladders ON ladder = ladders.id WHERE state = 'open'"""
        ):
            alone = tuple((names[it],) for it in [*json.loads(joined), *filter(None, [awaited])])
            caption = f"Table {chr(64 + slot)}" if slot else "Challenge" if awaited else "Open call"
            card = self.card("challenge", number)
            found.append(Arranged("challenges", number, caption, ladder, alone, card, not awaited))
        return found

    def arranged_for(self, players):
        """What is open for these players, or was until lately and never got a result."""
        known = self.arranged()
        for game, seen_at in self.last_seen.values():
            query = f"SELECT state FROM {game.table} WHERE id = ?"
            [(state,)] = self.club.sql(query, game.id)
            if (
                state not in ("open", "dealt", "reported", "settled")
                and self.now < seen_at + 23 * HOUR
            ):
                known.append(game)
        return [game for game in known if game.is_for(players)]

    @property
    def tonight(self):
        """The number of the night that is on, if one is."""
        return self.club.sql("SELECT max(id) FROM nights WHERE closes_at")[0][0]

    @property
    def now(self):
        return self.club.env.now().timestamp()

    @property
    def today(self):
        return self.club.env.now().date()

    def card(self, kind, subject):
        query = "SELECT max(message) FROM cards WHERE kind = ? AND subject = ?"
        [(message,)] = self.club.sql(query, kind, subject)
        return Game(self.club, message) if message else None

    @property
    def last_match(self):
        """The match of the game that was recorded last."""
        return self.club.sql("SELECT number FROM matches ORDER BY seq DESC LIMIT 1")[0][0]

    def one_of(self, sides):
        return self.club.members[self.rng.choice([name for side in sides for name in side])]

    # What they do

    async def tap(self, who, game, sides):
        names = [" + ".join(side) for side in sides]
        return await tap_in(
            self.club, who, game.card, *(names[:-1] if names[2:] else [f"{names[0]} won"])
        )

    async def type(self, who, sides, **options):
        mentions = [[self.club.members[name].mention for name in side] for side in sides]
        order = " > ".join(" + ".join(side) for side in mentions)
        return await self.club.run(who, "report ranking", order=order, **options)

    async def answer(self, who, seen, played, is_new=True):
        """Answer each question truthfully, going by the words on its buttons."""
        if "Same game" in seen.buttons:
            self.questions.add("Rematch" if is_new else "Same game")
            seen = await self.club.press(who, seen, seen.buttons[1] if is_new else "Same game")
        if "Was this" in seen:
            truths = [
                f"{played.purpose} · ",
                f"A friendly · {played.ladder}",
                *(["A friendly"] if "A friendly" in seen.buttons else []),
            ]
            labels = [
                label
                for truth in truths
                for label in seen.buttons
                if label.startswith(truth) and (played.ladder in label or label == "A friendly")
            ]
            assert labels, (played, seen.buttons)
            self.questions.add("A friendly" if "A friendly" in labels[0] else "a game")
            seen = await self.club.press(who, seen, labels[0])
        if "Which game?" in seen:
            self.questions.add("a ladder")
            await self.club.choose(who, seen, "Game", [played.ladder])

    # What must hold

    async def cards_are_drawn(self):
        await self.club.wait(10)
        while self.club.sql("SELECT 1 FROM cards WHERE stale"):  # Old cards are edited slowly.
            await self.club.wait(10)

    async def check(self):
        await self.cards_are_drawn()
        names = dict(self.club.sql("SELECT id, name FROM players"))
        logged = {
            number: [
                ([{names[player] for player in side} for _, side in game["sides"]], *rest)
                for game in json.loads(games) or [{"sides": json.loads(sides)}]
            ]
            for number, sides, games, *rest in self.club.sql(
                """SELECT number, matches.sides, matches.games, status, ladders.name,
                   tournaments.name FROM matches
                   JOIN ladders ON matches.ladder = ladders.id
                   LEFT JOIN pairings USING (fixture)
                   LEFT JOIN tournaments ON tournament = tournaments.id WHERE status != 'void'"""
            )
        }
        assert logged == {
            number: [
                (list(map(set, played.sides)), "counted", played.ladder, played.tournament)
                for played in games
            ]
            for number, games in self.played.items()
        }
        for game in self.arranged():
            self.last_seen[game.table, game.id] = (game, self.now)
        self._check_cards()
        await self._check_league()
        await self._check_skips()

    def _check_cards(self):
        playable = [it for it in self.arranged() if it.takes_taps]
        assert all(
            game.card.players == game.players and game.ladder in game.card for game in playable
        )
        tonight = self.club.sql("SELECT id FROM fixtures WHERE night = ?", self.tonight)
        booked = [
            name
            for game in playable
            if (game.id,) in tonight and game.caption != "Challenge"
            if "taken back" not in game.card
            for name in game.players
        ]
        assert len(booked) == len(set(booked)), playable
        for number, fixture in self.club.sql("SELECT number, fixture FROM matches WHERE fixture"):
            [played, *_], card = self.played.get(number, [None]), self.card("fixture", fixture)
            if played and card and "Best of" not in card:
                headlines = [
                    f"Match {number} · {played.ladder}\n{name}" for name in played.sides[0]
                ]
                assert any(headline in card for headline in headlines), (played, card)

    async def _check_league(self):
        in_league = [played for played, *_ in self.played.values() if played.purpose == "League"]
        winners = [played.sides[0][0] for played in in_league]
        view = await self.club.simulation.bot.app.read(
            Actor(self.club.guild.id), views.view, "League"
        )
        points = {view.name(rank.seed): rank.points for rank in view.ranks}
        assert points == {member.name: winners.count(member.name) for member in self.people}

    async def _check_skips(self):
        app, actor = self.club.simulation.bot.app, Actor(self.club.guild.id)
        view = await app.read(actor, views.view, "Swiss")
        rested = [game for game in view.games if game.status == "skip"]
        found = {(view.name(game.seeds[0]), game.pairing.stage) for game in rested}
        assert (
            found | {(view.name(seed), len(view.stages) + 1) for seed in view.skips} == self.skips
        )
        seats = [(seed, game.pairing.stage) for game in view.games for seed in game.seeds if seed]
        assert len(seats) == len(set(seats)) == 4 * len(view.stages)
