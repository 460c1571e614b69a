"""Plugs arranged games into the rest. Importing this registers them."""

from bot.services.ladders import previews
from bot.services.play import challenges, fixtures, night_games, nights, rematches
from bot.services.play.origins import ORIGINS
from bot.services.play.tournaments import advancing, consequences, events
from bot.services.play.tournaments.origin import TournamentOrigin

ORIGINS[nights.ORIGIN] = night_games.NightOrigin()
ORIGINS[events.ORIGIN] = TournamentOrigin()
ORIGINS[challenges.ORIGIN] = challenges.ChallengeOrigin()
ORIGINS[rematches.ORIGIN] = rematches.RematchOrigin()

previews.CONSEQUENCES.append(consequences.of)

FOLLOWERS = (
    fixtures.follow_ladders,
    fixtures.follow,
    night_games.follow,
    advancing.follow,
    challenges.follow,
    rematches.follow,
)
