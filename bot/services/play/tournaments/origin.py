"""How a tournament's fixtures differ from others."""

from bot.services.core.context import Context
from bot.services.people import roster
from bot.services.play.origins import Origin
from bot.services.play.tournaments import events
from bot.store.records import Fixture, Match, Tournament


class TournamentOrigin(Origin):
    lifetime = None
    can_be_called_off = False  # its organiser gives a forfeit

    def may_run(self, ctx: Context, fixture: Fixture) -> bool:
        return events.is_creator(ctx, ctx.need(Tournament, fixture.owner))

    def speaks_for_players(self, ctx: Context, fixture: Fixture) -> bool:
        """Its creator speaks for guests, and for members who pressed Join."""
        joined = set(map(ctx.root, ctx.need(Tournament, fixture.owner).joined))
        people = roster.stored(ctx, fixture.players).values()
        has_no_say = any(it.discord_id and it.id not in joined for it in people)
        return self.may_run(ctx, fixture) and not has_no_say

    def caption(self, ctx: Context, fixture: Fixture) -> str:
        tournament = ctx.need(Tournament, fixture.owner)
        parts = [tournament.name, fixture.label]
        if fixture.state == "open" and not tournament.is_bracket:
            people = roster.people(ctx, fixture.sides[0])
            parts.append(f"{' + '.join(it.name for it in people.values())} first (White)")
        return " · ".join(parts)

    def draw_settles(self, ctx: Context, fixture: Fixture) -> bool:
        return not ctx.need(Tournament, fixture.owner).is_bracket

    def keeps(self, ctx: Context, fixture: Fixture, match: Match) -> bool:
        return self.is_filled_by(ctx, fixture, match.sides)
