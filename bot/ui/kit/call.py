"""One interaction, from its arrival to its reply: commands, buttons and forms alike."""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import ParamSpec, Protocol, TypeVar, cast

import aiohttp
import discord
from discord import InteractionType

from bot.errors import Outdated, Refusal, StorageFault
from bot.ids import DiscordId
from bot.services.core import cards
from bot.services.core.app import App, UseCase
from bot.services.core.context import Actor, Context, Member
from bot.services.views.predicting.forecasts import Forecasts
from bot.store.records import Card, Draft, Post
from bot.ui.kit.jobs import Jobs
from bot.ui.kit.members import MemberSearch
from bot.ui.kit.mentions import tappable
from bot.ui.kit.rejections import Budget
from bot.ui.kit.reply import RED, Reply, Upload, notice, prose
from bot.ui.kit.studio import Studio

log = logging.getLogger(__name__)
P = ParamSpec("P")
T = TypeVar("T")

DEFER_AFTER = 0.4  # Discord allows 3 seconds for a first response.
_CHART_PATIENCE = 0.3  # seconds from the call's start
UNREACHABLE = (discord.HTTPException, aiohttp.ClientError, OSError)
_ALREADY_ACKNOWLEDGED = 40060


class Host(Protocol):
    """What the ui needs of the client."""

    app: App
    studio: Studio
    forecasts: Forecasts
    command_mentions: dict[str, str]
    member_search: MemberSearch
    jobs: Jobs
    refused_requests: Budget
    web_url: str | None

    @property
    def user(self) -> discord.ClientUser | None: ...

    @property
    def http(self) -> discord.http.HTTPClient: ...

    def barred_channels(self, server: int) -> list[int]: ...

    def is_ready(self) -> bool: ...

    def get_guild(self, id: int, /) -> discord.Guild | None: ...

    def get_partial_messageable(self, id: int) -> discord.PartialMessageable: ...


def member_of(user: discord.User | discord.Member) -> Member:
    return Member(DiscordId(user.id), user.display_name, user.bot)


def actor_of(interaction: discord.Interaction) -> Actor:
    user, guild = interaction.user, interaction.guild
    return Actor(
        server_id=interaction.guild_id or 0,
        member=member_of(user),
        is_manager=interaction.permissions.manage_guild or interaction.permissions.administrator,
        roles=frozenset(role.id for role in getattr(user, "roles", ())),
        channels=_channels(interaction),
        in_community=guild is not None and "COMMUNITY" in guild.features,
        interaction=interaction.id,
        manages_roles=isinstance(user, discord.Member) and user.guild_permissions.manage_roles,
    )


def _channels(interaction: discord.Interaction) -> tuple[int, ...]:
    """List an interaction's channel and those around it: a thread, its channel, their category."""
    ids, channel = [interaction.channel_id], interaction.channel
    if isinstance(channel, discord.Thread):
        ids.append(channel.parent_id)
        channel = channel.parent
    if isinstance(channel, discord.abc.GuildChannel):
        ids.append(channel.category_id)
    return tuple(filter(None, ids))


class Call:
    """One interaction. It runs use cases for whoever sent it, and answers them.

    It acknowledges in time: by replying if that is quick, and by deferring if it is not.
    """

    def __init__(self, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        self.actor = actor_of(interaction)
        self.host = cast(Host, interaction.client)
        self.app = self.host.app
        self._private = False  # This says which kind of placeholder to show.
        self._has_placeholder = False
        self._saved = False
        self.era = 0  # This is the server's era, once a use case has run.
        self._button_era: int | None = None
        # The cards that its use cases answer with wait here until they are sent.
        self.replies: list[Post] = []
        self._responding = asyncio.Lock()
        self._began = asyncio.get_running_loop().time()
        self._timer = asyncio.create_task(self._defer_when_slow())
        interaction.extras["call"] = self

    @staticmethod
    def of(interaction: discord.Interaction, *, private: bool = False) -> "Call":
        call: Call = interaction.extras["call"]
        call._private |= private
        return call

    def stop_deferring(self) -> None:
        """Stop the timer, when the call is over or will open a pop-up as its first response.

        After this, `Call.of` no longer finds the call.
        """
        self._timer.cancel()
        self.interaction.extras.pop("call", None)

    def note_button_era(self, era: int) -> None:
        """Note the era of the button that was pressed, for the next use case to check."""
        self.era = self._button_era = era

    async def read(self, use_case: UseCase[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Run a use case that only reads."""

        def checked(ctx: Context) -> T:
            self._check_era(ctx)
            return use_case(ctx, *args, **kwargs)

        return await self.app.read(self.actor, checked)

    async def write(self, use_case: UseCase[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Run a use case that may change things, in one transaction."""

        def noted(ctx: Context) -> tuple[T, bool, list[Post], int]:
            self._check_era(ctx)
            result = use_case(ctx, *args, **kwargs)
            is_change = bool(ctx.staged.keys() - {Draft})
            replies = [post for post in ctx.changed(Post) if post.interaction]
            return result, is_change, replies, ctx.server.era

        result, is_change, replies, self.era = await self.app.write(self.actor, noted)
        self._saved |= is_change
        self._button_era = None
        self.replies += replies
        return result

    def _check_era(self, ctx: Context) -> None:
        """Refuse a button from before a restore, whose numbers may now mean something else."""
        self.era = ctx.stored_server.era
        message = self.interaction.message
        if self._button_era is None or not ctx.stored_server.version:
            return
        card = ctx.get(Card, message.id) if message else None
        subject_is_gone = card is not None and card.kind == cards.GONE.kind
        if self._button_era != self.era or subject_is_gone:
            self._button_era = None
            raise Outdated(
                "That button is from before this server's data was restored or replaced, so "
                "nothing was done. Use the card as it is now, or run the command again."
            )

    async def members_named(self, names: Iterable[str]) -> dict[str, tuple[Member, ...]]:
        return await self.host.member_search.named(self.interaction.guild, names)

    async def send(self, reply: Reply) -> int | None:
        """Answer with a new message, and return its id."""
        return await self._send(self._ready(reply))

    def _ready(self, reply: Reply) -> Reply:
        return tappable(replace(reply, era=self.era), self.host.command_mentions)

    async def say_that_it_is_saved(self) -> None:
        """Answer when the card couldn't be sent. Left unanswered, they would do it again."""
        with suppress(*UNREACHABLE):
            await self.send(notice("It was saved. Its card follows.", private=True))

    async def send_with_chart(
        self, reply: Reply, chart: Awaitable[list[Upload]], as_text: Sequence[str] = ()
    ) -> None:
        """Answer with a chart. If that is slow, `as_text` stands in until it is drawn."""
        drawing = asyncio.ensure_future(chart)
        spent = asyncio.get_running_loop().time() - self._began
        await asyncio.wait([drawing], timeout=max(0, _CHART_PATIENCE - spent))
        if drawing.done() and drawing.result():
            await self.send(replace(reply, uploads=drawing.result()))
            return
        await self.send(replace(reply, lines=[*reply.lines, *as_text]))
        uploads = await drawing
        if uploads:
            await self.update(replace(reply, uploads=uploads))

    async def update(self, reply: Reply) -> bool:
        """Replace the message whose button was pressed. Return whether Discord confirmed it."""
        reply = self._ready(reply)
        try:
            async with self._responding:
                await self._prepare_for(reply)
                if self.interaction.response.is_done():
                    await self.interaction.edit_original_response(**reply.as_edit())
                else:
                    await self.interaction.response.edit_message(**reply.as_edit())
        except UNREACHABLE as error:
            if not self._saved:
                raise
            # It is done all the same, so whatever else has to be posted still must be.
            log.warning("An update failed after its commit: %s", error)
            return False
        return True

    @property
    def is_private_step(self) -> bool:
        """Return whether this call is a tap on a question, form or preview."""
        return bool(self.interaction.message and self.interaction.message.flags.ephemeral)

    async def step(self, reply: Reply) -> None:
        """Show something private, in place of the step before it."""
        if self.is_private_step:
            await self.update(reply)
        else:
            await self.send(reply)

    async def end_steps(self, text: str = "It is posted below.") -> None:
        """Replace the question that led to a public reply with a word about the outcome."""
        if self.is_private_step:
            await self.update(notice(text))

    async def fail(self, error: BaseException) -> None:
        """Turn an error into a reply. This is the one place where that happens."""
        if isinstance(error, StorageFault):
            log.error("%s", error, exc_info=error.__cause__)
            text = f"{error} Please tell whoever hosts the bot."
        elif isinstance(error, Refusal):
            text = str(error)
        elif getattr(error, "code", 0) == _ALREADY_ACKNOWLEDGED:
            return
        else:
            reference = secrets.token_hex(4)
            if isinstance(error, discord.HTTPException) and error.status != 400:
                log.warning("Discord failed an answer, reference %s: %s", reference, error)
            else:
                log.error("Unexpected error, reference %s", reference, exc_info=error)
            outcome = "It was saved all the same." if self._saved else "Nothing was changed."
            text = f"Sorry, something went wrong. {outcome} For the host: reference `{reference}`."
        await self.refuse(prose(text))

    async def refuse(self, *lines: str) -> None:
        try:
            await self.send(Reply(lines=lines, colour=RED, private=True))
        except UNREACHABLE as unsent:
            log.warning("Could not deliver a refusal or apology: %s", unsent)

    async def _send(self, reply: Reply) -> int | None:
        interaction = self.interaction
        async with self._responding:
            await self._prepare_for(reply)
            if not interaction.response.is_done():
                sent = await interaction.response.send_message(
                    **reply.as_new(), ephemeral=reply.private
                )
                return sent.message_id
            had_placeholder = self._has_placeholder
            self._has_placeholder = False
            if had_placeholder:
                if reply.private == self._private and not reply.ping_users:
                    return (await interaction.edit_original_response(**reply.as_edit())).id
                # An edit can neither ping nor change who sees it, so a follow-up takes its place.
                # Until the placeholder is finished, Discord treats a follow-up as that edit.
                await interaction.edit_original_response(content="…")
            message: discord.WebhookMessage = await interaction.followup.send(
                **reply.as_new(), ephemeral=reply.private, wait=True
            )
            if had_placeholder:
                with suppress(*UNREACHABLE):
                    await interaction.delete_original_response()
            return message.id

    async def _prepare_for(self, reply: Reply) -> None:
        """Stop the timer, and defer before an upload, which would count against the 3 seconds."""
        self._timer.cancel()
        if reply.uploads and not self.interaction.response.is_done():
            self._private = reply.private
            await self._defer()

    async def _defer(self) -> None:
        await self.interaction.response.defer(ephemeral=self._private)
        self._has_placeholder = self.interaction.type is InteractionType.application_command

    async def _defer_when_slow(self) -> None:
        await asyncio.sleep(DEFER_AFTER)
        async with self._responding:
            try:
                await self._defer()
            except UNREACHABLE as error:
                log.warning("Could not defer an interaction: %s", error)
