"""An evening while Discord fails at random. Once it has recovered, the channels tell the truth."""

import asyncio
import json
import re
from collections import Counter
from random import Random
from types import SimpleNamespace

import discord
import pytest
from simcord.http.client import FakeHTTPClient, FakeWebhookAdapter

from bot.demo.server import controls
from bot.services.core.cards import Topic
from bot.services.core.context import Actor
from bot.ui.kit import drawing
from bot.ui.kit.mentions import tappable
from tests.support import cups
from tests.support.club import HOUR, plain

PRESSED = re.compile(r".* won|Draw|Join|Accept|Undo|Dispute|Retract|Confirm|Again|Call off|Apply")
RANK = re.compile(r" · (still )?\d+\w\w(, (up|down) \d+)?$", re.MULTILINE)


def error(status):
    kind = {403: discord.Forbidden, 404: discord.NotFound}.get(status, discord.HTTPException)
    return kind(SimpleNamespace(status=status, reason="weather"), "weather")


class Weather:
    """Requests are refused, or carried out and then answered late, wrongly or never."""

    def __init__(self, club, rng, monkeypatch):
        self.club, self.rng, self.severity = club, rng, 0
        self.seen, self.must_kill = Counter(), False
        for client, kinds in (
            (FakeHTTPClient, [403, 429, 503, "lost", "slow", "kill"]),
            (FakeWebhookAdapter, [404, 503, "lost"]),
        ):
            monkeypatch.setattr(client, "request", self._spoilt(client.request, kinds))

    def _spoilt(self, request, kinds):
        async def spoilt(client, route, *args, **kwargs):
            is_at_risk = re.search("/channels/|/interactions/|/webhooks/", route.url)
            choices = [429, 503] if route.method == "GET" else kinds
            fault = (
                self.rng.choice(choices)
                if is_at_risk and self.rng.random() < self.severity
                else None
            )
            self.seen[fault] += 1
            if isinstance(fault, int):
                raise error(fault)
            answer = await request(client, route, *args, **kwargs)
            if fault == "lost":
                raise error(503)
            if fault:
                self.must_kill |= fault == "kill"
                seconds = 20 if fault == "slow" else HOUR
                await self.club.env.external_wait(asyncio.sleep(seconds), reason="weather")
            return answer

        return spoilt


class Evening:
    def __init__(self, club, rng):
        self.club, self.rng = club, rng
        self.people = [club.ada, club.ben, club.cy, club.dot, club.eve, *map(club.member, "FGHIJ")]
        self.deleted = set()

    def messages(self):
        return [self.club.message(message.id) for message in self.club.channel.history()]

    async def begin(self):
        club, everyone = self.club, ", ".join(it.mention for it in self.people)
        await club.run(club.ada, "board post")
        await cups.start(club, "swiss", everyone, name="Swiss", rounds=2)
        await cups.start(club, "knockout", "@Ada, @Ben, @Cy", name="Cup")

    async def command(self, who, name, **options):
        """With its questions answered, and its preview applied."""
        result = await who.slash(self.club.channel, name, **options)
        for _ in range(3):
            asked = result.response if result.acknowledged else None
            if not (asked and asked.ephemeral and controls(asked)):
                return
            result = await who.click(asked, custom_id=controls(asked)[0]["custom_id"])

    async def tap(self):
        offered = [
            (message, control["custom_id"])
            for message in self.messages()[-12:]
            for control in controls(message)
            if PRESSED.fullmatch(control.get("label", ""))
        ]
        if offered:
            message, custom_id = self.rng.choice(offered)
            named = [it for it in self.people if re.search(rf"\b{it.name}\b", plain(message))]
            who = self.rng.choice(self.people if "join" in custom_id else named or self.people)
            await who.click(message, custom_id=custom_id)

    async def report(self):
        """Mostly of a game that is open."""
        names = dict(self.club.sql("SELECT id, name FROM players"))
        games = self.club.sql("SELECT sides FROM fixtures WHERE state = 'open' ORDER BY id LIMIT 3")
        pairs = [[self.club.member(names[it]) for (it,) in json.loads(sides)] for (sides,) in games]
        winner, loser = self.rng.choice([*pairs, self.rng.sample(self.people, 2)])
        await self.command(winner, "report win", opponent=loser)

    async def correct(self):
        if matches := self.club.sql("SELECT number FROM matches"):
            name, options = self.rng.choice(
                [("match void", {}), ("match edit", {"result": "swap"})]
            )
            await self.command(self.club.ada, name, id=self.rng.choice(matches)[0], **options)

    async def challenge(self):
        first, second = self.rng.sample(self.people, 2)
        await self.command(first, "challenge", opponent=second)

    async def start_or_end_night(self):
        is_on = self.club.sql("SELECT 1 FROM nights WHERE closes_at")
        await self.command(self.club.ada, "night end" if is_on else "night start")

    async def delete_a_card(self):
        message = self.rng.choice(self.club.channel.history()).id
        self.deleted.update(
            self.club.sql("SELECT kind, subject FROM cards WHERE message = ?", message)
        )
        if self.club.sql("SELECT 1 FROM cards WHERE message = ?", message):
            self.club.env.backend.delete_message(self.club.channel.id, message)

    async def check_every_card(self):
        club, bot = self.club, self.club.simulation.bot
        topics = {
            message: Topic(*rest)
            for message, *rest in club.sql("SELECT message, kind, subject, part FROM cards")
        }
        shown = []
        for message in self.messages():
            if not message.embeds or re.match(r"Match(es)? [\d–]+ (was|were) ", plain(message)):
                continue  # Discord's own "thinking", or the answer to an Apply
            assert message.id in topics, plain(message)
            topic = topics[message.id]
            drawn = await bot.app.read(Actor(club.guild.id), drawing.draw, topic)
            true = tappable(drawn.reply, bot.command_mentions)
            assert message.embeds[0].title == true.embed.title
            assert RANK.sub("", message.embeds[0].description) == RANK.sub(
                "", true.embed.description
            )
            ids = [control.custom_id for row in true.rows for control in row]
            assert [it["custom_id"].partition("@")[0] for it in controls(message)] == ids
            shown.append((topic.kind, topic.subject, topic.part))
            if number := re.match(r"Match (\d+) · ", message.embeds[0].title or ""):
                [(status,)] = club.sql("SELECT status FROM matches WHERE number = ?", number[1])
                assert ("Void:" in plain(message)) == (status == "void")
        return Counter(shown)

    def check_announcements(self, shown):
        due = self.club.sql(
            """SELECT 'match', number FROM matches WHERE fixture IS NULL
               UNION SELECT 'night-recap', id FROM nights WHERE closes_at IS NULL
               UNION SELECT 'challenge', id FROM challenges WHERE state = 'open'
               UNION SELECT 'board', 1
               UNION SELECT 'tournament-podium', id FROM tournaments WHERE state = 'finished'
               UNION SELECT 'fixture', id FROM fixtures WHERE state = 'open'
                   AND id NOT IN (SELECT fixture FROM pairings WHERE fixture AND NOT is_announced)
                   AND NOT (kind = 'tournament' AND owner = 1)
                   AND (kind != 'dealt' OR owner IN (SELECT id FROM nights WHERE closes_at))
                   AND NOT EXISTS (SELECT 1 FROM matches WHERE fixture = fixtures.id)"""
        )
        assert {it: shown[*it, 0] for it in set(due) - self.deleted} == dict.fromkeys(
            set(due) - self.deleted, 1
        )
        for (stage,) in self.club.sql(
            """SELECT stage FROM pairings JOIN fixtures ON fixture = id
               WHERE tournament = 1 AND state = 'open'
               AND NOT EXISTS (SELECT 1 FROM matches WHERE fixture = fixtures.id)"""
        ):
            assert (
                shown["tournament-round", 1, stage] == 1 or ("tournament-round", 1) in self.deleted
            )


WEIGHTS = {
    Evening.tap: 10, Evening.report: 7, Evening.correct: 2, Evening.challenge: 2,
    Evening.start_or_end_night: 1, Evening.delete_a_card: 0.5,
}  # fmt: skip


@pytest.mark.parametrize("seed", range(3))
async def test_after_any_failures_every_card_is_true_and_was_posted_once(club, monkeypatch, seed):
    rng = Random(seed)
    evening, weather = Evening(club, rng), Weather(club, Random(seed), monkeypatch)
    await evening.begin()
    await evening.start_or_end_night()
    for step in rng.choices(list(WEIGHTS), list(WEIGHTS.values()), k=90):
        weather.severity = rng.choice([0, 0.2, 0.2, 0.6])
        await step(evening)
        await club.wait(rng.choice([1, 30, 100]))
        while weather.must_kill:
            weather.must_kill = False
            await club.simulation.restart()
    weather.severity = 0
    await club.run(club.ada, "settings show")
    await club.wait(600)
    assert not club.sql("SELECT id FROM posts UNION SELECT message FROM cards WHERE stale")
    evening.check_announcements(await evening.check_every_card())
    assert len(weather.seen) == 8 and club.sql("SELECT count(*) > 15 FROM matches") == [(1,)]
