"""A model of an evening in one channel, which knows what was really played."""

import json
from dataclasses import dataclass
from random import Random

from bot.services.core.context import Actor
from bot.services.play.tournaments import views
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
    is_announced: bool = True

    @property
    def players(self):
        return {name for side in self.sides for name in side}

    @property
    def takes_taps(self):
        return self.table == "fixtures" and self.card and "earlier game" not in self.card


@dataclass
class Played:
    sides: list  # of names, best first
    ladder: str
    game: Arranged | None  # None for a friendly
    reporter: object = None
    buttons: dict | None = None  # of its card, as they were before it was recorded


class Evening:
    def __init__(self, club, seed):
        self.club, self.rng = club, Random(seed)
        self.people = [club.member(name) for name in ("Fay", "Gil", "Hana", "Ike", "Jun", "Kit")]
        self.played = {}  # by match number
        self.corrected = set()  # fixtures that a scorekeeper reopened, which hold up no other
        self.skips = set()  # of the Swiss, by name and round
        self.questions = set()  # the answers that were given

    # What the players can see

    def arranged(self):
        names = dict(self.club.sql("SELECT id, name FROM players"))
        found = []
        for number, kind, owner, slot, ladder, sides, announced in self.club.sql(
            """SELECT fixtures.id, kind, owner, slot, name, sides, announced_at FROM fixtures
               JOIN ladders ON ladder = ladders.id WHERE state = 'open' ORDER BY fixtures.id"""
        ):
            table = f"Table {slot if kind == 'dealt' else chr(64 + slot)}"
            caption = TOURNAMENTS[owner] if kind == "tournament" else CAPTIONS.get(kind, table)
            teams = tuple(tuple(names[player] for player in side) for side in json.loads(sides))
            card = self.card("fixture", number)
            found.append(
                Arranged("fixtures", number, caption, ladder, teams, card, bool(announced))
            )
        for number, slot, ladder, joined, awaited in self.club.sql(
            """SELECT challenges.id, slot, name, joined, awaited FROM challenges
               JOIN ladders ON ladder = ladders.id WHERE state = 'open' AND (night OR awaited)"""
        ):
            alone = tuple((names[it],) for it in [*json.loads(joined), *filter(None, [awaited])])
            caption = "Challenge" if awaited else f"Table {chr(64 + slot)}"
            card = self.card("challenge", number)
            found.append(Arranged("challenges", number, caption, ladder, alone, card))
        return found

    def card(self, kind, subject):
        query = "SELECT max(message) FROM cards WHERE kind = ? AND subject = ?"
        [(message,)] = self.club.sql(query, kind, subject)
        return Game(self.club, message) if message else None

    def fixture_of(self, game):
        if game is None or game.table == "fixtures":
            return game and game.id
        return self.club.sql("SELECT fixture FROM challenges WHERE id = ?", game.id)[0][0]

    @property
    def last_match(self):
        return self.club.sql("SELECT coalesce(max(number), 0) FROM matches")[0][0]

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
        """Truthfully. Returns whether it was asked which game it was."""
        if "Same game" in seen.buttons:
            self.questions.add("Rematch" if is_new else "Same game")
            seen = await self.club.press(who, seen, "Rematch" if is_new else "Same game")
        if "A friendly" not in seen.buttons:
            return False
        self.questions.add("a game" if played.game else "A friendly")
        label = self.label_of(played.game, seen.buttons) if played.game else "A friendly"
        await self.club.press(who, seen, label)
        return True

    def label_of(self, game, labels):
        """Those of one name are offered oldest first."""
        namesakes = [
            it for it in self.arranged() if (it.caption, it.players) == (game.caption, game.players)
        ]
        own = [label for label in labels if label.startswith(game.caption)]
        if len(own) < len(namesakes):  # a series takes only its own teams
            namesakes = [
                it
                for it in namesakes
                if sorted(map(sorted, it.sides)) == sorted(map(sorted, game.sides))
            ]
        return own[[(it.table, it.id) for it in namesakes].index((game.table, game.id))]

    # What must hold

    async def check(self):
        await self.club.wait(10)
        names = dict(self.club.sql("SELECT id, name FROM players"))
        logged = {
            number: ([{names[it] for it in side} for _, side in json.loads(sides)], *rest)
            for number, sides, *rest in self.club.sql(
                """SELECT number, sides, status, name, fixture FROM matches
                   JOIN ladders ON ladder = id WHERE status != 'void'"""
            )
        }
        assert logged == {
            number: (list(map(set, it.sides)), "counted", it.ladder, self.fixture_of(it.game))
            for number, it in self.played.items()
        }
        self._check_cards()
        await self._check_league()
        await self._check_skips()

    def _check_cards(self):
        playable = [it for it in self.arranged() if it.takes_taps]
        assert all(
            game.card.players == game.players and game.ladder in game.card for game in playable
        )
        dealt = [
            name
            for it in playable
            if it.caption.removeprefix("Table ").isdigit() and "taken back" not in it.card
            for name in it.players
        ]
        assert len(dealt) == len(set(dealt))
        for number, played in self.played.items():
            fixture = self.fixture_of(played.game)
            card = fixture and self.card("fixture", fixture)
            if card and "Best of" not in card:
                assert f"Match {number} · {played.ladder}\n{' + '.join(played.sides[0])}" in card

    async def _check_league(self):
        in_league = [it for it in self.played.values() if it.game and it.game.caption == "League"]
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
