"""Plugs arranged games into the rest. Importing this registers them."""

from bot.services.play import challenges, fixtures, night_games, nights, rematches, results
from bot.services.play.origins import ORIGINS
from bot.services.reporting import occasions

ORIGINS[nights.ORIGIN] = night_games.NightOrigin()
ORIGINS[challenges.ORIGIN] = challenges.ChallengeOrigin()
ORIGINS[rematches.ORIGIN] = rematches.RematchOrigin()

occasions.schedule = results.Arranged()

FOLLOWERS = (
    fixtures.follow_ladders,
    fixtures.follow,
    night_games.follow,
    challenges.follow,
    rematches.follow,
)
