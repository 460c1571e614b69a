"""Changing how a server or one of its ladders rates matches."""

from typing import Any

from bot.errors import Refusal
from bot.rating.log import RuleChange
from bot.rating.model import BEGINNING, MAX_K, MAX_RATING, MIN_K, MIN_RATING, Rules
from bot.rating.overall import first_rules
from bot.services.core import ledger, overall
from bot.services.core.checks import require_within
from bot.services.core.context import Context
from bot.services.ladders import ladders, previews
from bot.services.ladders.previews import Outcome, Preview, Proposal
from bot.services.people import roster
from bot.store.records import Ladder
from bot.values import replace

RuleValues = dict[str, int | float | str]

MAX_PROVISIONAL_GAMES = 1000
_BOUNDS = {
    "k": ("K must be from {low} to {high}, and {value} isn't.", MIN_K, MAX_K),
    "provisional_k": (
        "The provisional K must be from {low} to {high}, and {value} isn't.",
        MIN_K,
        MAX_K,
    ),
    "provisional_games": (
        "The number of provisional games must be from {low} to {high}, and {value} isn't.",
        1,
        MAX_PROVISIONAL_GAMES,
    ),
    "start": (
        "The start rating must be from {low} to {high}, and {value} isn't.",
        MIN_RATING,
        MAX_RATING,
    ),
}


class RulesSet(Outcome, frozen=True):
    ladder: str | None  # With None, they are the whole server's.
    rules: Rules
    changed: tuple[str, ...]  # These fields were set.
    played: int  # So many matches are on the ladders that it reaches.
    rewrites_history: bool
    spared: list[str]  # These ladders keep their own setting.


class SetRules(Proposal, frozen=True, tag="set-rules"):
    values: RuleValues | None  # With None, the ladder follows the server's rules again.
    ladder: str | None = None
    recalculate: bool = False

    def stage(self, ctx: Context) -> RulesSet:
        ctx.require_manager("You need the Manage Server permission to change the rating rules.")
        for name, value in (self.values or {}).items():
            if name in _BOUNDS:
                refusal, low, high = _BOUNDS[name]
                require_within(refusal, float(value), low, high)
        if self.ladder is None:
            fields: dict[str, Any] = self.values or {}
            rules = ctx.put(replace(ctx.server, rules=replace(ctx.server.rules, **fields))).rules
            games = ladders.games(ctx)
            reached = [game for game in games if self._set(ctx, game, fields, spare=True)]
            spared = [game.name for game in games if set(game.overrides) & set(fields)]
            all_games = overall.find(ctx)
            if all_games and set(all_games.overrides) & set(fields):
                spared.append(all_games.name)
            where = None
        else:
            own = self._override(ctx, ladders.resolve_stored(ctx, self.ladder))
            reached, spared = [own], []
            rules, where = ledger.rules_of(ctx, own.id), own.name

        played = sum(ctx.snapshot.count_games(ladder.id) for ladder in reached)
        changed = tuple(self.values or ())
        return RulesSet(where, rules, changed, played, self._rewrites_history, spared)

    @property
    def _rewrites_history(self) -> bool:
        return self.recalculate or self.values is None or "system" in self.values

    def _override(self, ctx: Context, ladder: Ladder) -> Ladder:
        values, overrides = self.values, set(ladder.overrides)
        if values is None:
            if not overrides and ladder.is_game:
                raise Refusal("That ladder already follows the server's rules.")
            if not overrides:
                raise Refusal("That ladder already follows its first rules.")
            usual = ctx.server.rules if ladder.is_game else first_rules(ladder.id)
            values, overrides = {name: getattr(usual, name) for name in sorted(overrides)}, set()
        else:
            overrides |= set(values)
        self._set(ctx, ladder, values, spare=False)
        return ctx.put(replace(ladder, overrides=tuple(sorted(overrides))))

    def _set(self, ctx: Context, ladder: Ladder, values: RuleValues, *, spare: bool) -> bool:
        """Enter the rules in a ladder's log. With `spare`, not those that it overrides."""
        names = [name for name in values if not (spare and name in ladder.overrides)]
        is_from_the_start = (
            self._rewrites_history or ctx.snapshot.latest_position(ladder.id) is None
        )
        if is_from_the_start:
            for event in ctx.store.events(ladder.id, "rule"):
                if isinstance(event.change, RuleChange) and event.change.name in names:
                    ctx.put(replace(event, void=True))
        for name in names:
            change = RuleChange(name, values[name])
            ladders.enter(
                ctx, ladder, BEGINNING if is_from_the_start else ctx.now, change, roster.author(ctx)
            )
        return bool(names)


def change(ctx: Context, proposal: SetRules) -> Preview:
    """Apply a rule at once, unless it moves ratings: then preview it."""
    preview = previews.rehearse(ctx, proposal)
    if preview.effects or preview.podiums or proposal.recalculate:
        return previews.hold(ctx, proposal, preview)
    return replace(preview, applied=True)
