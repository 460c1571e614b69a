"""The commands /import, /imports and /export."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.services.transfer import exports, import_undo, imports
from bot.services.transfer.import_questions import LINK
from bot.services.transfer.import_undo import UndoImport
from bot.services.transfer.imports import ImportFile
from bot.ui.admin import roles
from bot.ui.kit.call import Call
from bot.ui.kit.inputs import bounds
from bot.ui.kit.inputs.options import described, for_managers
from bot.ui.kit.reply import Reply, Upload
from bot.ui.ladders import previews
from bot.ui.transfer import imports as cards

# Discord limits a message's files together to this, whatever the server's limit for one.
_REQUEST_LIMIT = 24 * 2**20


class Transfer(commands.Cog, name="Importing and exporting"):
    """Spreadsheets, BG Stats logs and chess files. These need Manage Server."""

    batches = for_managers("imports", "See or undo past imports")

    @app_commands.command(name="import", description="Read results from a file, after a preview")
    @app_commands.default_permissions(manage_guild=True)
    @described(
        file="CSV, TSV, xlsx, BG Stats JSON, PGN, TRF or an elobot archive, up to 10 MiB",
        ladder="Put every match on this ladder, new or old. By default, one for each game",
    )
    async def import_file(
        self, interaction: discord.Interaction, file: discord.Attachment, ladder: str | None = None
    ) -> None:
        call = Call.of(interaction, private=True)
        await call.read(imports.check_upload, file.size)
        guild = interaction.guild
        known_roles = guild.roles if guild else []
        usable = frozenset(
            role.id for role in known_roles if not roles.obstacle(role, interaction.user)
        )
        request = ImportFile(
            data=await file.read(),
            ladder=ladder,
            answers=(LINK,),
            usable_roles=usable,
            roles_in_doubt=bool(guild and roles.doubt(guild)),
            name=file.filename,
        )
        await cards.propose(call, request)

    @batches.command(name="list", description="The latest imports")
    async def list_imports(self, interaction: discord.Interaction) -> None:
        call = Call.of(interaction, private=True)
        await call.send(cards.past_imports(await call.read(import_undo.overview)))

    @batches.command(description="Take a whole import out of the ratings")
    @described(id="The import's number. By default, the latest")
    async def undo(self, interaction: discord.Interaction, id: bounds.Id | None = None) -> None:
        await previews.propose(Call.of(interaction, private=True), UndoImport(id))

    @app_commands.command(description="Download the matches, the standings and a full archive")
    @app_commands.default_permissions(manage_guild=True)
    async def export(self, interaction: discord.Interaction) -> None:
        call = Call.of(interaction, private=True)
        limit = min(interaction.filesize_limit, _REQUEST_LIMIT)
        files = await call.read(exports.attachments, limit)
        about = (
            "The CSV files open in a spreadsheet. The archive rebuilds everything with `/import`."
        )
        uploads = [Upload(name, data) for name, data in files.items()]
        await call.send(Reply("Export", [about], uploads=uploads, private=True))


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Transfer())
