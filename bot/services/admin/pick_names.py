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
    joins: int  # The new name already has so many plays.


class RenamePick(Proposal, frozen=True, tag="rename-pick"):
    """Renames a pick. Renaming one that was joined to another takes its own plays back out."""

    ladder: LadderId
    old: str
    name: str

    def stage(self, ctx: Context) -> PickRenamed:
        require_rights(ctx)
        ladder = ladders.resolve(ctx, self.ladder)
        name = picks.valid(self.name)
        catalogue = picks.Catalogue(ctx, ladder.id)
        old = pick_key(self.old)
        sums = ctx.snapshot.pick_sums(ladder.id, ctx.roots, (FIRST, LAST), None)
        spellings = {*(row.pick for row in sums), *catalogue.known()}
        called = {stored: catalogue.name(stored) for stored in sorted(spellings)}
        moving = [stored for stored in called if pick_key(called[stored]) == old]
        moving = moving or [stored for stored in called if pick_key(stored) == old]
        if not moving:
            raise catalogue.unknown(self.old)
        joined = [
            stored
            for stored in called
            if pick_key(called[stored]) == pick_key(name) and stored not in moving
        ]
        name = called[joined[0]] if joined else name
        if all(called[stored] == name for stored in moving):
            raise Refusal(f"It is already called {quoted(name)}.")

        keys = {pick_key(stored): stored for stored in moving}
        for rename in ctx.all(PickName, ladder.id):
            if pick_key(rename.old) in keys:
                ctx.delete(PickName, *rename.key)
            elif pick_key(rename.name) == old:
                ctx.put(replace(rename, name=name))
        for spelling in keys.values():
            ctx.put(PickName(ladder.id, spelling, name))
        # The forecast has to learn the picks again.
        ctx.put(replace(ladder, edition=ctx.rng.getrandbits(40)))
        plays = (
            sum(row.plays for row in sums if row.pick in picked) for picked in (moving, joined)
        )
        was = called[moving[0]] if pick_key(called[moving[0]]) == old else moving[0]
        return PickRenamed(ladder.name, was, name, *plays)


def require_rights(ctx: Context) -> None:
    ctx.require_scorekeeper("Only a scorekeeper can rename or join picks.")
