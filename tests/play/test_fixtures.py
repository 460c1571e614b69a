"""What holds for a fixture of any kind."""

from bot.services.core.context import Actor
from bot.services.ladders import ladders
from bot.services.people import roster
from bot.services.play import fixtures
from bot.values import replace
from tests.support import cups
from tests.support.club import DAY
from tests.support.games import open_games


async def arrange(club, posts_card=True, **options):
    await club.seed(Ben=1500, Cy=1500)

    def make(ctx):
        sides = tuple((roster.find(ctx, name).id,) for name in ("Ben", "Cy"))
        ladder = ladders.resolve(ctx, None).id
        made = fixtures.make(ctx, "again", 1, ladder, sides, club.channel.id, **options)
        if posts_card:
            fixtures.announce(ctx, made.id)

    await club.simulation.bot.app.write(Actor(club.guild.id), make)
    await club.simulation.restart()
    await club.wait(1)


async def test_a_series_keeps_its_score_on_one_card(club):
    await cups.start(club, "knockout", "@Ben, @Cy", best_of=3)
    [game] = cups.to_play(club).values()
    first_game = game.buttons["Cy won"]
    await game.win(0)
    (await club.forge(club.cy, game, first_game)).refused("already recorded, as match 1")
    assert "same game" in await game.win(0, club.cy)
    assert "Best of 3: Ben leads Cy 1–0" in game
    await club.press(club.ben, game, "Draw")
    await club.beat(club.cy, club.ben, game="Cup")
    assert "is level with" in game
    await game.win(0)
    assert "Match 1 · Main\nBen beat Cy 2–1, with 1 draw" in game and "Draw" not in game.buttons
    assert "Cup · Final · Best of 3" in game
    await club.press(club.ben, game, "Undo")
    assert "Match 1 was taken back" in game and "Draw" in game.buttons


async def test_its_state_follows_every_change_wherever_it_was_made(club):
    await arrange(club)
    [game] = open_games(club)
    for step, state in [
        (lambda: game.win(0, club.eve), "reported"),
        (lambda: club.press(club.cy, game, "Confirm"), "settled"),
        (lambda: club.apply("match edit", id=1, result="swap"), "settled"),
        (lambda: club.apply("match void", id=1), "off"),
        (lambda: club.apply("match restore", id=1), "settled"),
    ]:
        await step()
        await club.wait(10)
        assert club.sql("SELECT state FROM fixtures") == [(state,)]
    assert "Cy beat Ben" in game


async def test_a_fixture_with_no_message_is_filled_by_a_report(club):
    await arrange(club, posts_card=False)
    assert not open_games(club)
    card = await club.beat(club.cy, club.ben)
    assert "Match 1 · Main" in card and "Again · Reported by Cy" in card
    assert "Again · Main\nBen vs Cy" in await club.press(club.cy, card, "Undo")


async def test_a_card_that_discord_failed_to_take_is_posted_once_after_a_restart(club):
    club.env.inject_error("POST", "/channels/*/messages", status=503, times=1)
    await arrange(club)
    for _ in range(3):
        await club.simulation.restart()
        await club.wait(300)
    assert len(open_games(club)) == 1
    posts = [it.json for it in club.env.http_requests if "nonce" in (it.json or {})]
    assert len(posts) == 2 and posts[0]["nonce"] == posts[1]["nonce"] and posts[1]["enforce_nonce"]


async def test_an_old_void_doesnt_open_its_game_again(club):
    await arrange(club)
    [game] = open_games(club)
    await game.win()
    await club.wait(DAY)
    await club.apply("match void", id=1)
    await club.wait(10)
    assert "Match 1 is void" in game and not game.is_open


async def test_a_series_that_is_typed_whole_settles_it(club):
    await arrange(club, best_of=3)
    [game] = open_games(club)
    await club.beat(club.cy, club.ben, games="WLW")
    assert "Cy beat Ben 2–1" in game
    await club.press(club.cy, game, "Undo")
    assert game.is_open and "2–1" not in game


async def test_its_card_says_when_its_result_has_expired(club):
    await arrange(club)
    [game] = open_games(club)
    await game.win(0, club.eve)
    await club.wait(2 * DAY)
    await club.wait(10)
    assert "Expired" in game


async def test_it_moves_with_a_ladder_that_is_merged_away(club):
    await arrange(club)
    await club.run(club.ada, "ladder create", name="Darts")

    def merge(ctx):
        ctx.put(replace(ladders.resolve(ctx, "Main"), merged_into=ladders.resolve(ctx, "Darts").id))

    await club.simulation.bot.app.write(Actor(club.guild.id), merge)
    assert "Match 1 · Darts" in await open_games(club)[0].win()


async def test_a_tournaments_result_offers_no_again(club):
    await cups.start(club, "knockout", "@Ben, @Cy")
    [game] = cups.to_play(club).values()
    await game.win()
    assert "Undo" in game.buttons and "Again" not in game.buttons
    (await club.forge(club.ben, game, "again:1")).refused("can't be played again")
