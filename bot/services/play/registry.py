"""Plugs arranged games into the rest. Importing this registers them."""

from bot.services.ladders import previews
from bot.services.play import challenges, fixtures, night_games, rematches
from bot.services.play.origins import ORIGINS, Origin
from bot.services.play.tournaments import advancing, consequences
from bot.services.play.tournaments.origin import TournamentOrigin
from bot.store.records import NIGHT_KINDS

ORIGINS.update(dict.fromkeys(NIGHT_KINDS, night_games.NightOrigin()))
ORIGINS["challenge"] = ORIGINS["call"] = challenges.ChallengeOrigin()
ORIGINS["again"] = Origin()
ORIGINS["tournament"] = TournamentOrigin()
previews.CONSEQUENCES.append(consequences.of)

FOLLOWERS = (
    fixtures.follow_ladders,
    fixtures.follow,
    night_games.follow,
    advancing.follow,
    challenges.follow,
    rematches.follow,
)
