"""A simulated server, driven the way its members would."""

import re
import sqlite3
import weakref
from contextlib import closing
from functools import cached_property

from simcord.backend.serializers import guild_create_payload, message_payload

from bot.demo.server import SimulatedServer, controls, messages
from bot.services.core.context import Actor
from bot.services.views import standings

HOUR, DAY = 3600, 86_400


def markdown(message):
    parts = [message.content]
    for embed in message.embeds:
        parts += [embed.title, embed.description, embed.footer.text]
    return "\n".join(filter(None, parts))


def plain(message):
    """A message as it reads once Discord has rendered it."""
    text = re.sub(r"(?<!\\)<(/[\w -]+):\d+>", r"\1", markdown(message))
    return re.sub(r"\\(.)|\*|__|~~|`|\u200b", r"\1", text)


class Seen:
    """What an interaction put on the screen. `message` is the last of it."""

    def __init__(self, result):
        assert result.acknowledged
        self.result, self.messages = result, messages(result)
        self.message = self.messages[-1] if self.messages else None
        self.text = "\n".join(map(plain, self.messages))

    def __contains__(self, words):
        return words in self.text

    def __repr__(self):
        return self.text

    @property
    def private(self):
        return self.message.ephemeral

    @property
    def buttons(self):
        return [it["label"] for it in controls(self.message) if "label" in it]

    @property
    def lines(self):
        return self.text.splitlines()

    def refused(self, cause):
        assert self.private, self.text
        assert cause in plain(self.message), self.text
        return self

    async def file(self, name):
        return await next(it for it in self.message.attachments if it.filename == name).read()


class Club(SimulatedServer):
    """Ada has Manage Server. Ben, Cy, Dot and Eve are ordinary members."""

    @classmethod
    async def open(cls, simulation, database, more_members=()):
        club = cls(simulation, "Club")
        club.simulation, club.database = simulation, database
        club.ada = club.member("Ada", club.managers)
        club.ben, club.cy, club.dot, club.eve = map(club.member, ("Ben", "Cy", "Dot", "Eve"))
        for name in more_members:
            club.member(name)
        await club.env.settle()
        return club

    async def neighbour(self):
        """Another server, on the same bot."""
        return await Club.open(self.simulation, self.database)

    async def run(self, who, command, /, *, where=None, **options):
        """A member given for an option that takes text is mentioned."""
        for option in self._options_of(command):
            if option.autocomplete and hasattr(options.get(option.name), "mention"):
                options[option.name] = options[option.name].mention
        return Seen(await who.slash(where or self.channel, command, **options))

    def _options_of(self, name):
        commands = self.simulation.bot.tree.walk_commands()
        return next(it.parameters for it in commands if it.qualified_name == name)

    async def apps(self, who, name, member):
        """Use a command on a member's context menu."""
        return Seen(await who.context_menu(self.channel, name, member))

    async def invite_the_bot(self):
        """Send what Discord does at an invitation, with the channel as the system channel."""
        guild = self.env.backend.get_guild(self.guild.id)
        guild.system_channel_id = self.channel.id
        self.env.backend.emit("GUILD_DELETE", {"id": str(guild.id)})
        await self.env.settle()
        self.env.backend.emit("GUILD_CREATE", self.guild_payload())
        await self.env.settle()

    def guild_payload(self):
        payload = guild_create_payload(self.env.backend, self.env.backend.get_guild(self.guild.id))
        return {key: value for key, value in payload.items() if key != "unavailable"}

    async def press(self, who, seen, label):
        return Seen(await who.click(getattr(seen, "message", seen), label=label))

    async def choose(self, who, seen, placeholder, values):
        [menu] = [it for it in controls(seen.message) if it.get("placeholder") == placeholder]
        labels = {option["label"]: option["value"] for option in menu.get("options", [])}
        chosen = [labels[it] if isinstance(it, str) else it for it in values]
        return Seen(await who.select(seen.message, chosen, custom_id=menu["custom_id"]))

    async def fill(self, who, seen, **values):
        return Seen(await who.submit_modal(seen.result, values))

    async def forge(self, who, seen, custom_id):
        """Press a button that the message doesn't have, as a stale or altered client could."""
        if "@" not in custom_id:
            for (era,) in self.sql("SELECT era FROM servers WHERE server_id = ?", self.guild.id):
                custom_id += f"@{era}"
        stored = self.env.backend.get_message(self.channel.id, seen.message.id)
        result = await who._dispatch_interaction(
            3,
            self.channel,
            {"custom_id": custom_id, "component_type": 2},
            extra={"message": dict(message_payload(self.env.backend, stored))},
            source_message_id=stored.id,
        )
        return Seen(result)

    async def complete(self, who, command, option, typed="", **filled):
        found = await who.autocomplete(self.channel, command, option, typed, **filled)
        return {choice["name"]: choice["value"] for choice in found}

    async def beat(self, winner, loser, *, game=None, **options):
        """With `game`, the winner says which one it was."""
        seen = await self.run(winner, "report win", opponent=loser, **options)
        return await self.answer(winner, seen, game) if game else seen

    async def answer(self, who, question, start):
        """Press the first button whose label starts like this."""
        labels = [label for label in question.buttons if label.startswith(start)]
        assert labels, (question, question.buttons)
        return await self.press(who, question, labels[0])

    async def rank(self, order, **options):
        """Ada reports a lineup, and agrees to any new guests."""
        for name, member in self.members.items():
            order = re.sub(f"@{re.escape(name)}\\b", member.mention, order)
        seen = await self.run(self.ada, "report ranking", order=order, **options)
        seen = await self.add_guests(self.ada, seen)
        for label in seen.buttons:
            if label.startswith("Add ") or label == "Rematch":
                return await self.press(self.ada, seen, label)
        return seen

    async def add_guests(self, who, seen):
        """Agree to any new guests."""
        while labels := [
            it for it in seen.buttons if re.fullmatch("Add .* (as a guest|guests)", it)
        ]:
            seen = await self.press(who, seen, labels[0])
        return seen

    async def apply(self, command, /, *answers, **options):
        """Ada runs a command, gives these answers, agrees to new guests and applies its preview."""
        seen = await self.run(self.ada, command, **options)
        for label in answers:
            seen = await self.press(self.ada, seen, label)
        seen = await self.add_guests(self.ada, seen)
        return await self.press(self.ada, seen, "Apply")

    async def upload(self, text, /, *readings, name="results.csv", **options):
        """Each of `readings` is pressed, if the bot offers it."""
        data = text.encode() if isinstance(text, str) else text
        seen = await self.run(self.ada, "import", file=(name, data), **options)
        for label in readings:
            if label in seen.buttons:
                seen = await self.press(self.ada, seen, label)
        return seen

    async def load(self, text, /, *answers, **options):
        preview = await self.upload(text, "It is right as read", **options)
        for label in answers:
            preview = await self.press(self.ada, preview, label)
        if "Keep them as guests" in preview.buttons:
            preview = await self.press(self.ada, preview, "Keep them as guests")
        return await self.press(self.ada, preview, "Apply")

    async def seed(self, ladder=None, **ratings):
        for name, rating in ratings.items():
            where = {"ladder": ladder} if ladder else {}
            await self.run(
                self.ada, "player adjust", player=self.member(name), rating=rating, **where
            )

    async def standings(self, ladder=None):
        return await self.simulation.bot.app.read(Actor(self.guild.id), standings.full, ladder)

    async def ratings(self, ladder=None):
        return {line.player: line.rating for line in await self.standings(ladder)}

    async def wait(self, seconds):
        await self.env.advance_time(seconds)

    def now_shows(self, seen):
        return plain(self.message(seen.message.id))

    def pinged(self, saying=""):
        """The users and roles that the latest message with these words was allowed to ping."""
        for request in reversed(self.env.http_requests):
            body = request.json or {}
            allowed = body.get("data", body).get("allowed_mentions")
            if allowed and saying in str(body):
                assert not allowed.get("parse")
                return {int(it) for it in allowed.get("users", []) + allowed.get("roles", [])}
        return set()

    def sql(self, query, *values):
        with self._connection as connection:
            return connection.execute(query, values).fetchall()

    @cached_property
    def _connection(self):
        """A new one would read the whole schema again for each query."""
        connection = sqlite3.connect(self.database, check_same_thread=False)
        weakref.finalize(self, connection.close)
        return connection

    def dump(self):
        """Everything stored, to show that a request changed nothing."""
        with closing(sqlite3.connect(self.database)) as connection:
            return list(connection.iterdump())

    def arrange_roles(self, *below_bot, above_bot=()):
        """Order the roles, lowest first."""
        own = self.simulation.bot.get_guild(self.guild.id).me.top_role
        order = enumerate([*below_bot, own, *above_bot], start=1)
        self.env.backend.reorder_roles(
            self.guild.id, [{"id": r.id, "position": n} for n, r in order]
        )

    def forget_declarations(self):
        """Send what a client with an old list of commands could: any value, from anywhere."""

        def loosen(node):
            for limit in ("min_value", "max_value", "min_length", "max_length", "contexts"):
                node.pop(limit, None)
            for option in node.get("options") or []:
                loosen(option)

        for command in self.env.backend.commands[None].values():
            loosen(command)
            command["dm_permission"] = True

    def make_community(self):
        self.simulation.bot.get_guild(self.guild.id).features = ["COMMUNITY"]
