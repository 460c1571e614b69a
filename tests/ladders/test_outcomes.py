from bot.services.ladders.previews import Outcome
from bot.wording import summaries


async def test_every_kind_of_outcome_has_words(club):
    """The club's bot has loaded every cog, and so every proposal."""
    kinds = set(Outcome.__subclasses__())
    assert kinds
    assert kinds - summaries.worded() == set()
