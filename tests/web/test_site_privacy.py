"""What no file of a site may hold."""

import pytest

from bot.services.core.context import Actor
from bot.services.people import publicity
from bot.web import site as website
from tests.support.website import Site, publish


def assert_nowhere(site, *secrets):
    for name, data in site.files.items():
        for secret in secrets:
            assert str(secret).casefold() not in (name + data.decode()).casefold(), name


async def test_hidden_and_forgotten_players_have_no_name_and_nobody_an_id(club, elobot, tmp_path):
    shy, gone = club.member("Shyvonne"), club.member("Gonerill")
    await club.run(club.ada, "ladder create", name="Chess")
    await club.run(club.ada, "ladder create", name=f"Go with {club.ben.mention}")
    for ladder in ("Chess", f"Go with {club.ben.mention}"):
        await club.rank("@Shyvonne > @Gonerill > @Ben > Oldname", ladder=ladder)
        await club.rank("@Shyvonne + @Ben > @Cy + @Gonerill", ladder=ladder)
        await club.rank("@Ben > @Shyvonne", ladder=ladder)
    await club.beat(club.ben, club.cy, ladder="Chess", score="2-1, says Shyv")
    await club.beat(club.cy, club.dot, ladder="Chess", score=f"Gonerill {club.eve.mention}")
    await club.beat(club.dot, club.ben, ladder="Chess", score=str(club.eve.id))
    await club.apply("season start", name=f"For {gone.mention}", ladder="Chess")
    await club.run(club.ada, "player rename", player="Oldname", name="Newname")
    assert "Shyvonne" in publish(elobot, club, tmp_path / "site").home

    await club.run(club.ada, "player hide", player=shy)
    await club.press(gone, await club.run(gone, "privacy forget"), "Forget me")
    site = publish(elobot, club, tmp_path / "site")
    site.walk()
    ids = [club.guild.id, club.channel.id, *(member.id for member in club.members.values())]
    assert_nowhere(site, "Shyv", "Gonerill", "Oldname", *ids)
    assert "Hidden player won, ahead of Former player, Ben and Newname" in site["matches/1.html"]

    [(hidden,)] = club.sql("SELECT id FROM players WHERE name = 'Shyvonne'")
    visitor, address = website.visitor(club.guild.id), f"ladders/0/player{hidden}.html"
    assert await club.simulation.bot.app.read(visitor, website.render, address, "Club") is None


async def test_reporters_and_disputes_are_left_out(club, elobot, tmp_path):
    keeper = club.member("Keeperly", club.managers)
    upheld = await club.run(
        keeper, "report ranking", order=f"{club.ben.mention} > {club.cy.mention}"
    )
    await club.press(club.cy, upheld, "Dispute")
    await club.press(keeper, await club.run(keeper, "match restore", id=1), "Apply")
    await club.press(
        club.member("Quarrel"), await club.beat(club.dot, club.member("Quarrel")), "Dispute"
    )
    assert club.sql("SELECT status FROM matches ORDER BY number") == [("counted",), ("disputed",)]
    site = publish(elobot, club, tmp_path / "site")
    assert "Ben beat Cy" in site["matches/1.html"]
    assert_nowhere(site, "Keeperly", "Quarrel", "disput", "report", "restored")


def test_a_file_that_gives_only_ids_gets_numbered_players(elobot, tmp_path):
    first, second = 80351110224678912, 1234567890123456789
    (tmp_path / "ids.csv").write_text(f"winner,loser\n<@{first}>,<@{second}>\n")
    elobot("site", "ids.csv", "--output", "site")
    site = Site(tmp_path / "site")
    assert "Player 1 beat Player 2" in site.home
    assert_nowhere(site, first, second)


@pytest.mark.parametrize("score", ["3-1", "21–15, 18–21", "6-4 7-6(3)", "2½:1½"])
def test_a_score_of_figures_is_shown(score):
    assert publicity.score(score) == score


async def test_pages_are_made_for_nobody_but_a_visitor(club):
    with pytest.raises(ValueError, match="visitor"):
        await club.simulation.bot.app.read(Actor(club.guild.id), website.render, "index.html", "")


async def test_picks_are_text_and_name_no_hidden_player(club, elobot, tmp_path):
    shy = club.member("Shyvonne Moss")
    await club.rank('@Shyvonne Moss as Secretdeck > @Ben as "<b>Elves</b>"')
    await club.rank("@Ben as shyvonnes deck > @Cy as Rats")
    await club.run(club.ada, "player hide", player=shy)
    site = publish(elobot, club, tmp_path / "site")
    assert_nowhere(site, "Shyv", "Secretdeck", "<b>Elves")
    [(ben,)] = club.sql("SELECT id FROM players WHERE name = 'Ben'")
    assert "Hidden pick" in site[f"ladders/1/player{ben}.html"]
    assert "<b>Elves</b>" in site["matches/1.html"] and "Rats" in site["ladders/1/index.html"]
