"""How a tournament's fixtures differ from others."""

from bot.services.core.context import Context
from bot.services.people import roster
from bot.services.play.origins import Origin
from bot.services.play.tournaments import events, stages
from bot.services.recording import states
from bot.store.records import Fixture, Match, Pairing, Tournament
from bot.text import listing


class TournamentOrigin(Origin):
    lifetime = None
    can_be_called_off = False  # its organiser gives a forfeit

    def may_run(self, ctx: Context, fixture: Fixture) -> bool:
        return roster.is_among(ctx, [ctx.need(Tournament, fixture.owner).creator])

    def speaks_for_players(self, ctx: Context, fixture: Fixture) -> bool:
        """Its creator speaks for guests, and for members who pressed Join."""
        joined = set(map(ctx.root, ctx.need(Tournament, fixture.owner).joined))
        people = roster.stored(ctx, fixture.players).values()
        has_no_say = any(it.discord_id and it.id not in joined for it in people)
        return self.may_run(ctx, fixture) and not has_no_say

    def caption(self, ctx: Context, fixture: Fixture) -> str:
        tournament = ctx.need(Tournament, fixture.owner)
        return f"{tournament.name} · {stages.name(tournament, pairing_of(ctx, fixture).stage)}"

    def remark(self, ctx: Context, fixture: Fixture) -> str | None:
        tournament, pairing = ctx.need(Tournament, fixture.owner), pairing_of(ctx, fixture)
        if pairing.forfeited:
            losers = events.names(ctx, map(tournament.entrant, pairing.forfeited))
            return f"Forfeited by {listing(losers)}."
        if tournament.is_stopped:
            return "Called off, as the tournament was stopped."
        if fixture.state == "off":
            return "Called off, as a result that led to it was changed or disputed."
        for latest in ctx.store.matches_of_fixture(fixture.id)[-1:]:
            if states.state(ctx, latest) == "expired":
                return f"Match {latest.number} expired unconfirmed. Give its result again."
        if tournament.is_bracket:
            return None
        [first] = events.names(ctx, [tournament.entrant(pairing.first)])
        return f"To go first, or play White: {first}"

    def draw_settles(self, ctx: Context, fixture: Fixture) -> bool:
        return not ctx.need(Tournament, fixture.owner).is_bracket

    def keeps(self, ctx: Context, fixture: Fixture, match: Match) -> bool:
        """Nobody can confirm an expired report, so it would hold its pairing for good."""
        is_expired = states.state(ctx, match) == "expired"
        return not is_expired and self.is_filled_by(ctx, fixture, match.sides)

    def takes_late(self, ctx: Context, fixture: Fixture, match: Match) -> bool:
        return bool(pairing_of(ctx, fixture).forfeited)


def pairing_of(ctx: Context, fixture: Fixture) -> Pairing:
    at_its_slot = ctx.all(Pairing, fixture.owner, fixture.slot)
    return next(pairing for pairing in at_its_slot if pairing.fixture == fixture.id)
