"""Option types whose limits Discord's client shows and enforces. Use cases check them as well."""

from discord.app_commands import Range

from bot.pairing.dealing import MAX_TABLES
from bot.rating.model import MAX_K, MAX_RATING, MIN_K, MIN_RATING
from bot.services.ladders.rules import MAX_PROVISIONAL_GAMES
from bot.services.ladders.settings import MAX_INACTIVE_DAYS
from bot.services.play.fixtures import MAX_BEST_OF
from bot.services.views.predicting.calculators import MAX_GAMES_A_WEEK, MIN_GAMES_A_WEEK
from bot.text import MAX_NAME, MAX_SCORE

_MAX_COUNT = 999_999_999

RatingValue = Range[float, MIN_RATING, MAX_RATING]
WholeRating = Range[int, MIN_RATING, MAX_RATING]
K = Range[float, MIN_K, MAX_K]
WholeK = Range[int, MIN_K, MAX_K]
Percent = Range[float, 0, 100]
WholePercent = Range[int, 0, 100]
GameCount = Range[int, 0, _MAX_COUNT]
GamesAWeek = Range[float, MIN_GAMES_A_WEEK, MAX_GAMES_A_WEEK]
ProvisionalGames = Range[int, 1, MAX_PROVISIONAL_GAMES]
InactiveDays = Range[int, 0, MAX_INACTIVE_DAYS]
TableCount = Range[int, 1, MAX_TABLES]
BestOf = Range[int, 1, MAX_BEST_OF]
Id = Range[int, 1, _MAX_COUNT]
NameText = Range[str, 1, MAX_NAME]
ScoreText = Range[str, 1, MAX_SCORE]
