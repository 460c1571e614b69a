"""Renaming a pick, or joining it to another."""

from bot.errors import Refusal
from bot.ids import LadderId
from bot.services.core.context import Context
from bot.services.core.ledger import LAST
from bot.services.ladders import ladders, picks
from bot.services.ladders.previews import Outcome, Proposal
from bot.store.ratings import FIRST
from bot.store.records import PickName
from bot.text import pick_key, quoted
from bot.values import replace


class PickRenamed(Outcome, frozen=True):
    ladder: str
    old: str
    name: str
    plays: int
    joins: int  # the plays that the new name already has


class RenamePick(Proposal, frozen=True, tag="rename-pick"):
    """A name that was joined to another can be renamed too, which takes its own plays back out."""

    ladder: LadderId
    old: str
    name: str

    def stage(self, ctx: Context) -> PickRenamed:
        require_rights(ctx)
        ladder, name = ladders.pick(ctx, self.ladder), picks.valid(self.name)
        catalogue, old = picks.Catalogue(ctx, ladder.id), pick_key(self.old)
        sums = ctx.snapshot.pick_sums(ladder.id, ctx.roots, (FIRST, LAST), None)
        spellings = {*(it.pick for it in sums), *catalogue.known()}
        called = {it: catalogue.name(it) for it in sorted(spellings)}
        moving = [it for it in called if pick_key(called[it]) == old]
        moving = moving or [it for it in called if pick_key(it) == old]
        if not moving:
            raise catalogue.unknown(self.old)
        joined = [
            it for it in called if pick_key(called[it]) == pick_key(name) and it not in moving
        ]
        name = called[joined[0]] if joined else name
        if all(called[it] == name for it in moving):
            raise Refusal(f"It is already called {quoted(name)}.")

        keys = {pick_key(it): it for it in moving}
        for rename in ctx.all(PickName, ladder.id):
            if pick_key(rename.old) in keys:
                ctx.delete(PickName, *rename.key)
            elif pick_key(rename.name) == old:
                ctx.put(replace(rename, name=name))
        for spelling in keys.values():
            ctx.put(PickName(ladder.id, spelling, name))
        ctx.put(replace(ladder, edition=ctx.rng.getrandbits(40)))  # for the forecast
        plays = (sum(it.plays for it in sums if it.pick in picked) for picked in (moving, joined))
        was = called[moving[0]] if pick_key(called[moving[0]]) == old else moving[0]
        return PickRenamed(ladder.name, was, name, *plays)


def require_rights(ctx: Context) -> None:
    ctx.require_scorekeeper("Only a scorekeeper can rename or join picks.")
