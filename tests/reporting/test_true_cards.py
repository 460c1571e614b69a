"""Posted cards follow their matches, wherever those are changed."""

import re

import pytest

from bot.demo.server import controls
from tests.support.club import DAY, plain
from tests.support.games import night, open_games

SOON = 11


def edits(club):
    return [it for it in club.env.http_requests if it.method == "PATCH" and "/channels/" in it.path]


def labels(club, seen):
    return [it["label"] for it in controls(club.message(seen.message.id))]


def last_message(club):
    return plain(club.channel.last_message)


async def test_a_swap_redraws_the_card_closes_the_notice_and_tells_both(club):
    card = await club.beat(club.ben, club.dot)
    notice = await club.press(club.dot, card, "Dispute")
    assert "Dot disputed match 1" in notice
    await club.apply("match edit", id=1, result="swap")
    await club.wait(SOON)
    shown = club.now_shows(card)
    assert "Dot beat Ben\nDot 1500 → 1516" in shown and "Ada edited it" in shown
    assert "Disputed" not in shown and labels(club, card) == ["Again"]
    for text in (club.now_shows(notice), last_message(club)):
        assert "Dot's dispute of match 1 is settled.\nAda edited it" in text
        assert "“Dot beat Ben” counts" in text
    assert club.pinged() == {club.ben.id, club.dot.id}


@pytest.mark.parametrize(
    ("who", "label", "outcome", "told"),
    [
        ("Ada", "Rule: it stands", "Ada ruled that it stands", {"Ben", "Dot"}),
        ("Ada", "Rule: void", "Ada voided it", {"Ben", "Dot"}),
        ("Ben", "Undo", "Ben undid it", {"Dot"}),
        ("Dot", "Retract", "Dot retracted their dispute", {"Ben"}),
    ],
)
async def test_each_settlement_is_told_to_those_who_did_not_make_it(
    club, who, label, outcome, told
):
    card = await club.beat(club.ben, club.dot)
    notice = await club.press(club.dot, card, "Dispute")
    await club.press(club.member(who), card, label)
    await club.wait(SOON)
    assert outcome in club.now_shows(notice) and outcome in last_message(club)
    assert club.pinged() == {club.member(name).id for name in told}


async def test_a_second_dispute_leaves_the_first_notice_closed(club):
    card = await club.beat(club.ben, club.dot)
    first = await club.press(club.dot, card, "Dispute")
    await club.press(club.dot, card, "Retract")
    second = await club.press(club.dot, card, "Dispute")
    await club.wait(SOON)
    assert "Dot retracted" in club.now_shows(first)
    assert club.channel.last_message.id == second.message.id
    assert "Settle it on its card" in club.now_shows(second)


async def test_a_void_and_a_restore_reach_the_card_across_a_restart(club):
    card = await club.beat(club.ben, club.dot)
    await club.apply("match void", id=1)
    await club.simulation.restart()
    await club.wait(SOON)
    assert "Void" in club.now_shows(card) and "Ada voided it." in club.now_shows(card)
    await club.apply("match restore", id=1)
    await club.wait(SOON)
    assert "Ben 1500 → 1516" in club.now_shows(card) and "Ada restored it." in club.now_shows(card)


async def test_every_message_of_a_match_follows_a_tap_on_one(club):
    card = await club.beat(club.ben, club.dot)
    shown = await club.run(club.cy, "match show", id=1)
    await club.press(club.dot, shown, "Dispute")
    assert "Dot disputed it" in club.now_shows(shown)
    waiting = await club.run(club.ada, "match pending")
    opened = await club.choose(club.ada, waiting, "Open a match to settle it", ["1: Ben beat Dot"])
    await club.wait(SOON)
    assert "Disputed by Dot" in club.now_shows(card)
    await club.press(club.ada, card, "Rule: void")
    await club.wait(SOON)
    for seen in (card, shown, opened):
        assert "Ada voided it" in club.now_shows(seen) and labels(club, seen) == []


async def test_an_expired_report_loses_its_confirm_button(club):
    card = await club.run(club.cy, "report ranking", order=f"{club.ben.mention}>{club.dot.mention}")
    assert "Confirm" in card.buttons
    await club.wait(2 * DAY)
    await club.wait(SOON)
    assert "Expired" in club.now_shows(card) and "Confirm" not in labels(club, card)
    await club.press(club.ada, card, "Rule: it stands")
    await club.wait(SOON)
    assert "Ada ruled that it stands" in last_message(club)  # the notice of its expiry


async def test_a_later_card_follows_an_earlier_correction(club):
    await club.beat(club.ben, club.dot)
    later = await club.beat(club.ben, club.cy)
    assert "Ben 1516 → 1531" in later
    await club.apply("match void", id=1)
    await club.wait(SOON)
    assert "Ben 1500 → 1516" in club.now_shows(later)


async def test_reports_and_the_undo_of_the_last_edit_no_other_message(club):
    await club.beat(club.ben, club.dot)
    await club.press(club.ben, await club.beat(club.ben, club.cy), "Undo")
    await club.wait(SOON)
    assert edits(club) == []


async def test_old_cards_are_edited_once_each_at_discords_pace_and_after_new_games(club):
    posted = [await club.beat(club.ben, club.dot) for _ in range(8)]
    await club.wait(7200)
    await club.apply("match void-reports", member=club.ben, since="yesterday")
    await night(club, club.ben, club.cy)
    assert open_games(club)
    for voided in (3, 6, 8):
        assert sum("Void" in club.now_shows(it) for it in posted) == voided
        await club.wait(7)
    assert len(edits(club)) == 8


async def test_a_card_that_was_never_recorded_is_learnt_from_a_tap(club):
    card = await club.beat(club.ben, club.dot)
    club.sql("DELETE FROM cards")
    await club.press(club.dot, card, "Dispute")
    await club.apply("match void", id=1)
    await club.wait(SOON)
    assert "Ada voided it" in club.now_shows(card)


async def test_a_deleted_card_is_not_tried_again(club):
    card = await club.beat(club.ben, club.dot)
    shown = await club.run(club.cy, "match show", id=1)
    club.env.backend.delete_message(club.channel.id, shown.message.id)
    await club.apply("match void", id=1)
    await club.wait(DAY)
    assert "Void" in club.now_shows(card) and len(edits(club)) == 2


@pytest.mark.parametrize(("status", "code"), [(403, 50001), (400, 50083)])
async def test_a_card_out_of_reach_waits_for_the_next_command_there(club, status, code):
    card = await club.beat(club.ben, club.dot)
    club.env.inject_error("PATCH", "/channels/*/messages/*", status=status, code=code)
    await club.apply("match void", id=1)
    await club.wait(DAY)
    assert len(edits(club)) == 1
    await club.run(club.cy, "leaderboard")
    assert "Void" in club.now_shows(card)


async def test_an_edit_that_discord_fails_is_made_later(club):
    card = await club.beat(club.ben, club.dot)
    club.env.inject_error("PATCH", "/channels/*/messages/*", status=503)
    await club.apply("match void", id=1)
    assert "Void" not in club.now_shows(card)
    await club.wait(SOON)
    assert "Void" in club.now_shows(card)


async def test_an_undone_import_takes_its_match_off_the_card(club):
    await club.load("winner,loser\nHal,Ivy\n")
    shown = await club.run(club.cy, "match show", id=1)
    await club.apply("imports undo")
    await club.wait(SOON)
    await club.beat(club.ben, club.dot)
    await club.apply("match void", id=1)
    await club.wait(SOON)
    assert "has been removed" in club.now_shows(shown)


async def test_a_forgotten_name_leaves_the_latest_cards(club):
    card = await club.beat(club.ben, club.dot)
    asked = await club.run(club.dot, "privacy forget")
    await club.press(club.dot, asked, asked.buttons[0])
    await club.wait(SOON)
    assert "Ben beat Former player" in club.now_shows(card)


async def test_a_redraw_leaves_half_of_its_ten_seconds_for_noticing_the_change(club):
    card = await club.beat(club.ben, club.dot)
    await club.apply("match void", id=1)
    await club.wait(5)
    assert "Ada voided it" in club.now_shows(card)


async def test_a_link_and_its_undoing_reach_all_that_players_cards(club):
    played = await club.add_guests(
        club.ben, await club.run(club.ben, "report coop", players="me, Gus", won=True)
    )
    for _ in range(12):
        await club.beat(club.ben, club.cy)
    await club.apply("player link", guest="Gus", member=club.eve)
    assert "Eve" in club.now_shows(played) and "Gus" not in club.now_shows(played)
    await club.apply("player unlink", player="Gus")
    assert "Gus" in club.now_shows(played) and "Eve" not in club.now_shows(played)


async def test_a_forgotten_members_name_and_mention_leave_their_cards(club):
    card = await club.beat(club.ben, club.cy)
    challenge = await club.run(club.dot, "challenge", opponent=club.cy)
    for _ in range(12):
        await club.beat(club.ben, club.eve)
    await club.press(club.cy, await club.run(club.cy, "privacy forget"), "Forget me")
    assert club.now_shows(card).startswith("Match 1 · Main\nBen beat Former player 2")
    assert not re.search(f"Cy|{club.cy.id}", club.now_shows(challenge))


async def test_a_card_says_nothing_that_a_later_void_could_make_false(club):
    first = await club.beat(club.ben, club.cy)
    await club.beat(club.ben, club.dot)
    await club.beat(club.eve, club.ada)
    await club.apply("match edit", id=1, score="11-3")
    await club.apply("match void", id=2)
    assert "Ben 1500 → 1516 (+16.0)\n" in club.now_shows(first)
