import pytest
from pytest import approx

from tests.support.club import DAY
from tests.support.reference import elo


async def three_games(club):
    await club.beat(club.ben, club.cy)
    await club.beat(club.cy, club.dot)
    await club.beat(club.dot, club.ben)
    await club.wait(400 * DAY)


async def test_void_previews_then_equals_a_history_without_the_match(club):
    await three_games(club)
    preview = await club.run(club.ada, "match void", id=1)
    assert preview.private and "3 ratings move" in preview
    assert "Cy 1501 → 1516 (+15.3)" in preview
    assert await club.ratings() == approx(elo("Ben > Cy", "Cy > Dot", "Dot > Ben"))
    await club.simulation.restart()
    assert not (await club.press(club.ada, preview, "Apply")).private
    assert await club.ratings() == approx(elo("Cy > Dot", "Dot > Ben"))
    await club.apply("match restore", id=1)
    assert await club.ratings() == approx(elo("Ben > Cy", "Cy > Dot", "Dot > Ben"))


async def test_cancel_changes_nothing_and_ends_the_preview(club):
    await three_games(club)
    before = await club.ratings()
    preview = await club.run(club.ada, "match void", id=1)
    apply = preview.message.components[0]["components"][0]["custom_id"]
    await club.press(club.ada, preview, "Cancel")
    (await club.forge(club.ada, preview, apply)).refused("already done, cancelled")
    assert await club.ratings() == before


async def test_a_stale_apply_previews_again(club):
    await three_games(club)
    preview = await club.run(club.ada, "match void", id=1)
    await club.beat(club.ben, club.eve)
    again = await club.press(club.ada, preview, "Apply")
    assert "nothing was applied" in again and "4 ratings move" in again
    await club.press(club.ada, again, "Apply")
    assert await club.ratings() == approx(elo("Cy > Dot", "Dot > Ben", "Ben > Eve"))


async def test_rights_are_checked_again_at_apply(club):
    keepers = club.guild.create_role("Keepers")
    kim = club.member("Kim", keepers)
    await club.run(club.ada, "settings scorekeeper", role=keepers)
    await club.beat(club.ben, club.cy)
    preview = await club.run(kim, "match void", id=1)
    await club.run(club.ada, "settings scorekeeper")
    (await club.press(kim, preview, "Apply")).refused("Only a scorekeeper")


@pytest.mark.parametrize(
    ("options", "history"),
    [
        ({"result": "swap"}, ["Ben > Cy", "Dot > Cy", "Dot > Ben"]),
        ({"result": "draw"}, ["Ben > Cy", "Dot = Cy", "Dot > Ben"]),
        ({"result": "Ben + cy > Dot + Zed"}, ["Ben > Cy", "Ben + Cy > Dot + Zed", "Dot > Ben"]),
        ({"date": "2025-06-01"}, ["Cy > Dot", "Ben > Cy", "Dot > Ben"]),
        ({"date": "today"}, ["Ben > Cy", "Dot > Ben", "Cy > Dot"]),
        ({"date": "2026-01-01", "score": "9-0"}, ["Ben > Cy", "Cy > Dot", "Dot > Ben"]),
        ({"ladder": "Chess"}, ["Ben > Cy", "Dot > Ben"]),
    ],
)
async def test_edit(club, options, history):
    await three_games(club)
    await club.run(club.ada, "ladder create", name="Chess")
    await club.apply("match edit", id=2, **options)
    assert await club.ratings("Main") == approx(elo(*history))
    assert await club.ratings("Chess") == (elo("Cy > Dot") if "ladder" in options else {})


async def test_corrections_that_make_no_sense_say_why(club):
    await three_games(club)
    (await club.run(club.ada, "match edit", id=1)).refused("leaves match 1 as it is")
    (await club.run(club.ada, "match restore", id=1)).refused("already counts")
    (await club.run(club.ada, "match void", id=9)).refused("The latest is 3")
    (await club.run(club.ada, "match edit", id=1, result="Ben > ben")).refused("twice")


async def test_show_explains_the_numbers_and_every_change(club):
    await club.seed(Ben=1500, Cy=1550, Dot=1650)
    await club.run(club.ben, "report teams", winners="Cy, Dot", losers="me")
    await club.apply("match edit", id=1, result="swap")
    shown = await club.run(club.eve, "match show", id=1)
    for line in [
        "1st Ben, rated 1500",
        "Expected 36.0%, scored 100.0%",
        "1500 → 1520: 32 × (1 − 0.360) = +20.5",
        "2nd Cy and Dot, mean rating 1600",
        "Cy 1550 → 1540: 32 × (0 − 0.640) × 1/2 = −10.2",
        "Ben reported it",
        "Ada edited it. It was: Cy + Dot > Ben",
    ]:
        assert line in shown


async def test_void_all_of_one_members_reports_in_a_period(club):
    await club.beat(club.ben, club.cy)
    await club.wait(DAY)
    await club.beat(club.ben, club.dot)
    await club.beat(club.cy, club.ben)
    await club.beat(club.ben, club.eve, date="2025-12-30")
    await club.wait(DAY)
    await club.beat(club.ben, club.cy)
    done = await club.apply(
        "match void-reports", member=club.ben, since="yesterday", until="yesterday"
    )
    assert "Voided 2 reports by Ben" in done
    assert await club.ratings() == approx(elo("Ben > Cy", "Cy > Ben", "Ben > Cy"))
    assert club.sql("SELECT count(*) FROM matches") == [(5,)]


async def test_every_change_can_be_paged_to(club):
    await club.beat(club.ben, club.cy)
    for goals in range(6):
        await club.apply("match edit", id=1, score=f"{goals}-10")
    shown = await club.run(club.cy, "match show", id=1)
    assert "Ben reported it" in shown
    assert "It was: Ben > Cy · 4-10" in await club.press(club.cy, shown, "Next ▶")
