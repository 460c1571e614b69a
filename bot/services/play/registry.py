"""Plugs arranged games into the rest. Importing this registers them."""

from bot.services.play import fixtures, night_games, nights, results
from bot.services.play.origins import ORIGINS
from bot.services.reporting import occasions

ORIGINS[nights.ORIGIN] = night_games.NightOrigin()

occasions.schedule = results.Arranged()

FOLLOWERS = (fixtures.follow_ladders, fixtures.follow, night_games.follow)
