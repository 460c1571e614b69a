"""The records that are tied to a member's Discord account."""

from bot.services.admin.personal_data.draft_search import DraftSearch
from bot.services.core.context import Context
from bot.services.people import personal, roster, traces
from bot.services.people.personal import Kept, Personal, Sections, Subject
from bot.store.records import Block, Draft, Grant, Player
from bot.text import fold
from bot.values import replace


def _export_players(ctx: Context, subject: Subject) -> Sections:
    return {
        "names": [player.name for player in subject.players],
        "other_names": [name for player in subject.players for name in player.other_names],
        "hidden": any(player.hidden for player in subject.players),
    }


def _anonymise(ctx: Context, subject: Subject) -> None:
    own = subject.players
    root = ctx.root(own[0].id)
    accounts = [other for other in ctx.store.players(roster.aliases(ctx, root)) if other.discord_id]
    heir = (
        next((other for other in accounts if other not in own), None) if root == own[0].id else None
    )
    for player in own:
        name = f"Former player {player.id}"
        # Another member who was merged into them didn't ask for this, and stays on the boards.
        into = heir.id if heir and player.id == root else player.merged_into
        ctx.put(Player(player.id, name, fold(name), merged_into=into, hidden=True, forgotten=True))
    if heir:
        ctx.put(replace(heir, merged_into=None))


def _export_block(ctx: Context, subject: Subject) -> Sections:
    return {"blocked": ctx.get(Block, subject.member.id) is not None}


def _export_traces(ctx: Context, subject: Subject) -> Sections:
    found = [
        {"former_player": trace.player, "until": personal.time(ctx, trace.expires_at)}
        for trace in traces.of(ctx, subject.member.id)
    ]
    return {"traces": found}


def _leave_trace(ctx: Context, subject: Subject) -> None:
    traces.leave(ctx, subject.players[0])


def _export_grants(ctx: Context, subject: Subject) -> Sections:
    grants = ctx.all(Grant, subject.member.id)
    return {
        "roles": [str(grant.role) for grant in grants if grant.state == "given"],
        "other_roles_checked": {
            str(grant.role): grant.state for grant in grants if grant.state != "given"
        },
    }


def _drop_grants(ctx: Context, subject: Subject) -> None:
    """Delete the member's grants. A role that the bot gave stays until it is taken back."""
    for grant in ctx.all(Grant, subject.member.id):
        if not grant.is_ours:
            ctx.delete(Grant, *grant.key)


def _export_drafts(ctx: Context, subject: Subject) -> Sections:
    found = [
        {"kind": draft.kind, "until": personal.time(ctx, draft.expires_at)}
        for draft in ctx.all(Draft)
        if draft.author == subject.member.id
    ]
    return {"unfinished": found}


def _drop_drafts(ctx: Context, subject: Subject) -> None:
    search = DraftSearch(ctx, subject.spellings)
    for draft in ctx.all(Draft):
        if search.finds(draft):
            ctx.delete(Draft, draft.id)


PLAYERS = Personal(_export_players, _anonymise)
BLOCKS = Personal(_export_block, Kept("Otherwise, being forgotten would lift a block."))
TRACES = Personal(_export_traces, _leave_trace)
GRANTS = Personal(_export_grants, _drop_grants)
DRAFTS = Personal(_export_drafts, _drop_drafts)
