"""Playing without a slash command, from the invitation on."""

import discord
import pytest

from bot.demo.server import controls
from tests.support import cups
from tests.support.club import DAY, plain
from tests.support.games import Game, fill_form, tap_in
from tests.support.reference import elo


def welcomes(club):
    cards = [Game(club, message.id) for message in club.channel.history()]
    return [card for card in cards if "Elo ratings for any game" in card]


async def pop_up(club, who, form, label, *texts):
    """Open a pop-up with a field for each side, and fill those in, in order."""
    opened = await club.press(who, form, label)
    ids = [field["component"]["custom_id"] for field in opened.result.modal["components"]]
    return await club.fill(who, opened, **dict(zip(ids, texts, strict=False)))


async def open_form(club, who, card, *members):
    form = await club.press(who, card, "Report a game")
    await club.choose(who, form, "Members who played", members)
    return form


async def test_an_evening_with_no_slash_command(club):
    ben, cy, dot, eve = club.ben, club.cy, club.dot, club.eve
    await club.invite_the_bot()
    [welcome] = welcomes(club)
    assert all(command in welcome for command in ("/report win", "/expected", "/leaderboard"))

    slip = await club.press(ben, await club.apps(ben, "Report a game", cy), "I lost")
    await club.press(ben, slip, "Undo")
    duel = await club.press(ben, await club.apps(ben, "Report a game", cy), "I won")
    assert not duel.private and "Ben beat Cy" in duel

    form = await open_form(club, dot, welcome, ben, cy, dot, eve)
    taps = ("Next", "Dot", "Teammate of the last", "Eve", "The rest lost, as a team")
    assert "Dot + Eve beat Ben + Cy" in await tap_in(club, dot, form, *taps)

    form = await open_form(club, cy, welcome, ben, cy, dot)
    await club.fill(cy, await club.press(cy, form, "Type a guest"), name="Gus")
    await tap_in(club, cy, form, "Next", "More…")
    assert "1st Gus: 88" in await pop_up(club, cy, form, "Scores", "71", "65", "71", "88")
    scored = await club.press(cy, await club.press(cy, form, "Save"), "Add Gus as a guest")
    assert "Gus won; Ben and Dot tied for 2nd; Cy came 4th" in scored

    form = await club.press(eve, await club.apps(eve, "Report a game", ben), "More…")
    await club.fill(eve, await club.press(eve, form, "Series"), games="11-7, 9-11, 11-5")
    assert "Eve beat Ben 2–1" in await club.press(eve, form, "Eve")

    games = ("Ben > Cy", "Dot + Eve > Ben + Cy", "Gus > Ben = Dot > Cy")
    expected = elo(*games, "Eve > Ben", "Ben > Eve", "Eve > Ben")
    assert await club.ratings() == pytest.approx(expected)
    assert f"Eve {expected['Eve']:.0f}" in await club.press(eve, welcome, "Leaderboard")


async def test_the_welcome_comes_once_and_only_with_an_invitation(club):
    await club.invite_the_bot()
    await club.simulation.restart()
    club.env.backend.emit("GUILD_DELETE", {"id": str(club.guild.id), "unavailable": True})
    club.env.backend.emit("GUILD_CREATE", club.guild_payload() | {"unavailable": False})
    await club.env.settle()
    await club.invite_the_bot()
    assert len(welcomes(club)) == 1


async def test_no_welcome_at_a_restart_where_there_is_data_or_the_bot_may_not_write(club):
    club.env.backend.get_guild(club.guild.id).system_channel_id = club.channel.id
    await club.simulation.restart()
    await club.beat(club.ben, club.cy)
    await club.invite_the_bot()
    assert not welcomes(club)

    other = await club.neighbour()
    deny = {other.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    other.channel = other.guild.create_text_channel("rules", overwrites=deny)
    await other.invite_the_bot()
    assert not welcomes(other) and not other.sql("SELECT * FROM posts")


async def test_the_welcome_still_works_after_an_archive_is_restored(club):
    await club.beat(club.ben, club.cy)
    archive = await (await club.run(club.ada, "export")).file("archive.json")
    other = await club.neighbour()
    await other.invite_the_bot()
    await other.load(archive, name="archive.json")
    assert "Who played?" in await other.press(other.ben, welcomes(other)[0], "Report a game")


async def test_the_button_of_an_empty_servers_board_works_more_than_once(club):
    card = await club.run(club.ben, "leaderboard")
    for _ in range(2):
        form = await open_form(club, club.ben, card, club.ben, club.cy)
        assert "Ben beat Cy" in await tap_in(club, club.ben, form, "Next", "Ben")


async def test_last_weeks_table_takes_four_taps_and_brings_its_game(club):
    await club.beat(club.ada, club.eve)
    await club.run(club.ada, "ladder create", name="Root")
    await club.rank("@Ben > @Cy > @Dot > Gus", ladder="Root")
    await club.wait(7 * DAY)
    await club.beat(club.ada, club.eve)
    form = await club.press(club.cy, await club.run(club.cy, "help"), "Report a game")
    assert "Your last table was Ben, Cy, Dot and Gus, at Root." in form
    card = await tap_in(club, club.cy, form, "Same table", "Gus", "The rest lost")
    assert "Match 4 · Root" in card and "Gus won; Ben, Cy and Dot tied for 2nd" in card


async def test_the_menu_shows_the_pairs_latest_game_and_a_double_tap_counts_once(club):
    await club.beat(club.ben, club.cy)
    await club.run(club.ada, "ladder create", name="Darts")
    await club.beat(club.ben, club.cy, ladder="Darts")
    await club.wait(2 * DAY)
    await club.beat(club.dot, club.eve)
    card = await club.apps(club.cy, "Report a game", club.ben)
    [games] = [control for control in controls(card.message) if "options" in control]
    assert "Report a game · Darts" in card and games["options"][0]["label"] == "Darts"
    draw = next(it["custom_id"] for it in controls(card.message) if it.get("label") == "Draw")
    assert "Report a game · Main" in await club.choose(club.cy, card, "Game", ["Main"])
    assert "Match 4 · Main" in await club.press(club.cy, card, "Draw")
    (await club.forge(club.cy, card, draw)).refused("already done")


async def test_a_tapped_report_meets_the_same_questions_as_a_typed_one(club):
    await club.beat(club.ben, club.cy)
    card = await club.apps(club.cy, "Report a game", club.ben)
    assert "Same game" in (await club.press(club.cy, card, "I lost")).buttons

    await club.run(club.ada, "ladder create", name="Chess")
    await cups.start(club, "knockout", "@Dot, @Eve", ladder="Chess")
    card = await club.apps(club.dot, "Report a game", club.eve)
    assert "Report a game · Main" in card
    assert "Was this one of these games?" in await club.press(club.dot, card, "I won")


async def test_the_expected_score_is_on_a_members_menu(club):
    await club.seed(Ben=1700, Cy=1500)
    assert "Ben 76.0%" in await club.apps(club.ben, "Expected score", club.cy)


async def test_a_pinned_board_is_all_that_a_player_needs(club):
    await club.beat(club.ada, club.eve)
    await club.run(club.ada, "ladder create", name="Darts")
    await club.run(club.ada, "board post", ladder="Darts")
    board = Game(club, club.channel.history()[-1].id)
    form = await open_form(club, club.ben, board, club.ben, club.cy)
    assert "Match 2 · Darts" in await tap_in(club, club.ben, form, "Next", "Ben")
    rating = await club.press(club.ben, board, "My rating")
    assert rating.private and "1516" in rating
    await club.press(club.dot, board, "Find a game")
    game = await club.press(club.eve, board, "Find a game")
    assert "Darts" in game and "Dot won" in game.buttons
    assert "Darts leaderboard" in board


async def test_teams_scores_picks_and_yesterday(club):
    form = await fill_form(club, club.ben, club.ben, club.cy, club.dot, club.eve)
    assert "Scores" not in Game(club, form.message.id).buttons
    await tap_in(club, club.ben, form, "Ben", "Teammate of the last", "Dot", "More…", "Yesterday")
    await pop_up(club, club.ben, form, "Picks", "Fox", "", "Marth")
    assert "“ten” is no score" in await pop_up(club, club.ben, form, "Scores", "7", "ten")
    await pop_up(club, club.ben, form, "Scores", "7", "10")
    card = await tap_in(club, club.ben, form, "Lowest wins", "Save")
    assert "Ben + Dot beat Cy + Eve" in card and "Played 31 Dec 2025" in card
    assert "Ben as Fox + Dot as Marth 7 · Cy + Eve 10 (lowest wins)" in card


async def test_six_scores_take_two_pop_ups(club):
    await club.rank("Gus > Hal")
    members = club.ben, club.cy, club.dot, club.eve
    form = await fill_form(club, club.ben, *members, guests=["Gus", "Hal"])
    await club.press(club.ben, form, "More…")
    await pop_up(club, club.ben, form, "Scores", "1", "2", "3", "4", "5")
    await pop_up(club, club.ben, form, "Scores 6–6", "6")
    assert "Hal won, ahead of Gus, Eve" in await club.press(club.ben, form, "Save")


async def test_a_series_must_fit_its_result(club):
    form = await fill_form(club, club.ben, club.ben, club.cy)
    await club.press(club.ben, form, "More…")
    await club.fill(club.ben, await club.press(club.ben, form, "Series"), tally=["3-1"])
    (await club.press(club.ben, form, "Draw")).refused("doesn't fit a series of 3–1")
    assert "Cy beat Ben 3–1" in await club.press(club.ben, form, "Cy")


@pytest.mark.parametrize("order", ["I beat @Ben", "i > @Ben", "@Ben lost to I"])
async def test_i_is_me(club, order):
    assert "Ada beat Ben" in await club.rank(order)


async def test_i_in_quotes_is_a_guest_who_takes_nobodys_place(club):
    assert "I beat Ben" in await club.rank('"I" > @Ben')
    assert "Ada beat Cy" in await club.rank("I beat @Cy")


async def test_an_unknown_name_may_be_the_reporter(club):
    question = await club.run(club.cy, "report ranking", order=f"ich > {club.ben.mention}")
    assert question.buttons[0] == "That's me" and "1st: ich\n2nd: Ben" in question
    assert "Cy beat Ben" in await club.press(club.cy, question, "That's me")
    question = await club.run(club.cy, "report ranking", order="me > Dana")
    assert "That's me" not in question.buttons


@pytest.mark.parametrize(
    ("answer", "headline"),
    [
        ("They tied", "Ada won; Gus, Ben and Cy tied for 2nd"),
        ("They were a team", "Ada beat Gus + Ben + Cy"),
    ],
)
async def test_several_losers_are_asked_about(club, answer, headline):
    await club.rank("@Ben > @Cy > Gus")
    question = await club.run(club.ada, "report ranking", order="me beat Ben, Cy and Gus")
    assert headline in await club.press(club.ada, question, answer)


@pytest.mark.parametrize(
    ("command", "option", "text", "cause", "understood"),
    [
        ("ranking", "order", "me won against @Eve", "which of those words", "Ada and Eve"),
        ("ranking", "order", "I lost against @Eve", "which of those words", "Ada and Eve"),
        ("ranking", "order", "me vanquished @Eve", "2nd: vanquished\n3rd: Eve", "Ada and Eve"),
        (
            "ranking",
            "order",
            "Ben 2nd, me 1st, Gus 3rd",
            "which of those words",
            "Ben, Ada and Gus",
        ),
        ("scores", "scores", "me beat @Eve 21-15", "Give each its own", "Ada and Eve"),
    ],
)
async def test_a_lineup_that_is_not_understood_leads_to_the_form(
    club, command, option, text, cause, understood
):
    await club.rank("@Ben > Gus")
    await club.run(club.ada, "ladder create", name="Darts")
    typed = {option: text.replace("@Eve", club.eve.mention), "ladder": "Darts", "date": "yesterday"}
    question = await club.run(club.ada, f"report {command}", **typed)
    assert cause in question and "teams" not in " ".join(question.buttons)
    form = await club.press(club.ada, question, "Enter it by taps")
    assert understood in plain(form.message)
    await tap_in(club, club.ada, form, "Next")
    card = await tap_in(club, club.ada, form, "Ada", *(["Ben"] if "Gus" in text else []))
    assert "Match 2 · Darts" in card and "Played 31 Dec 2025" in card


async def test_a_co_operative_lineup_leads_to_a_co_operative_form(club):
    refusal = await club.run(club.ben, "report coop", players=f"me vs {club.cy.mention}", won=True)
    form = await club.press(club.ben, refusal, "Enter it by taps")
    assert "Ben + Cy won together" in await tap_in(club, club.ben, form, "Next", "Won")


async def test_teams_names_only_the_unknown_name(club):
    refusal = await club.run(club.ada, "teams", players="me Ben Xavier Cy")
    refusal.refused("No player here is called “Xavier”.")


async def test_the_form_keeps_a_typed_series_and_a_mistyped_guest_can_be_mended(club):
    typed = {"winners": "me", "losers": "Guss", "games": "3-1"}
    question = await club.run(club.ben, "report teams", **typed)
    form = await club.press(club.ben, question, "Enter it by taps")
    await club.fill(club.ben, await club.press(club.ben, form, "Type a guest"), name="Gsu")
    question = await tap_in(club, club.ben, form, "Next", "Ben")
    await club.press(club.ben, question, "Enter it by taps")
    await club.choose(club.ben, form, "Guests who played", [])
    await club.fill(club.ben, await club.press(club.ben, form, "Type a guest"), name="Gus")
    assert "Ben beat Gus 3–1" in await tap_in(
        club, club.ben, form, "Next", "Ben", "Add Gus as a guest"
    )


async def test_an_opponent_alone_is_no_solo_play(club):
    form = await club.run(club.ben, "report form")
    await club.choose(club.ben, form, "Members who played", [club.cy])
    (await club.press(club.ben, form, "Next")).refused("yourself too")
