import json

import pytest

from tests.formats.reading import read, skips, told


def export(*plays: list[dict[str, object]], uses_teams: bool = False) -> str:
    """Plays whose seats are Ada, Ben and Cy, in that order."""
    return json.dumps(
        {
            "players": [{"id": n, "name": name} for n, name in enumerate(["Ada", "Ben", "Cy"])],
            "games": [{"id": 1, "name": "Azul", "highestWins": True}],
            "plays": [
                {
                    "gameRefId": 1,
                    "usesTeams": uses_teams,
                    "playerScores": [{"playerRefId": n, **seat} for n, seat in enumerate(seats)],
                }
                for seats in plays
            ],
        }
    )


def test_a_score_can_be_a_sum() -> None:
    data = export([{"score": "10+5-1"}, {"score": 20, "winner": 1}, {"score": "12"}])
    assert told(data) == "Ben > Ada > Cy"
    assert read(data).results[0].score == "20-14-12"


def test_the_winner_takes_a_tied_score() -> None:
    assert (
        told(export([{"score": 9}, {"score": 9, "winner": True}, {"score": 2}])) == "Ben > Ada > Cy"
    )


def test_scores_that_contradict_the_winner_order_nobody() -> None:
    assert (
        told(export([{"score": 9}, {"score": 1, "winner": True}, {"score": 2}])) == "Ben > Ada = Cy"
    )


def test_teams_count_only_in_a_play_that_uses_them() -> None:
    seats: list[dict[str, object]] = [{"team": "0"}, {"team": 0}, {"winner": True}]
    assert told(export(seats, uses_teams=True)) == "Cy > Ada+Ben"
    assert told(export(seats)) == "Cy > Ada = Ben"


def test_an_odd_play_spoils_only_itself() -> None:
    won: dict[str, object] = {"winner": True}
    reasons = skips(export([won, {}], [], [won, {"playerRefId": 9}], [won, {"rank": "x"}]))
    assert reasons[2] == "No person played. The game is “Azul”."
    assert reasons[3] == "A player isn't in the export. The game is “Azul”."
    assert reasons[4].startswith("The play can't be read")


def test_a_play_is_known_by_its_uuid() -> None:
    data = json.loads(export([{"winner": True}, {}], [{"winner": True}, {}]))
    data["plays"][0]["uuid"] = "3F2A"
    assert [result.identity for result in read(json.dumps(data)).results] == ["3F2A", None]


WON = {"winner": True}
NPC = {"metaData": '{"isNpc":1}'}


def test_a_play_scored_co_operatively_is_no_contest() -> None:
    data = json.loads(export(*[[WON, WON]] * 3, [WON, {}]))
    for play, setting in zip(data["plays"], (4, 6, 1, None), strict=True):
        play["scoringSetting"] = setting
    assert [it.coop for it in read(json.dumps(data)).results] == ["won", "won", None, None]


def test_a_solo_or_co_operative_play_has_one_side_which_won_or_lost() -> None:
    solo = export([{"score": 30}, WON | NPC | {"score": 41}], [NPC, WON], [{}])
    assert told(solo) == "Ada; Ben; Ada"
    found = [(it.coop, it.points) for it in read(solo).results]
    assert found == [("lost", (30,)), ("won", ()), ("lost", ())]

    together = json.loads(export([{}, {}], [WON, {}]))
    together["games"][0]["cooperative"] = True
    assert [it.coop for it in read(json.dumps(together)).results] == ["lost"]
    assert skips(json.dumps(together)) == {
        2: "Only some won a co-operative play. The game is “Azul”."
    }


def test_a_non_player_leaves_the_people_to_be_ranked_among_themselves() -> None:
    data = export(
        [{"score": 9, **WON, **NPC}, {"score": 2}, {"score": 5, "metaData": '{"isNpc":0}'}],
        [WON | NPC, {}, {}],
    )
    [result] = read(data).results
    assert (told(data), result.score) == ("Cy > Ben", "5-2")
    assert [side.place for side in result.sides] == [2, 1]
    assert skips(data) == {
        2: "A non-player won, and nothing orders the others. The game is “Azul”.",
    }


def test_a_player_can_be_a_non_player_in_every_play() -> None:
    data = json.loads(export([WON, {}, {}]))
    data["players"][1]["metaData"] = {"isNpc": True}
    assert told(json.dumps(data)) == "Ada > Cy"


def test_two_ids_with_one_name_are_two_people_and_the_first_to_play_keeps_the_name() -> None:
    ada, namesake = {"playerRefId": 1}, {"playerRefId": 0}
    data = json.loads(export([WON | ada, {"playerRefId": 2}], [WON | namesake, ada]))
    data["players"][1]["name"] = "Ada"
    for play, day in zip(data["plays"], ("2025-03-01", "2025-03-02"), strict=True):
        play["playDate"] = day
    assert told(json.dumps(data | {"plays": data["plays"][:1]})) == "Ada > Cy"
    for plays in (data["plays"], data["plays"][::-1]):
        assert told(json.dumps(data | {"plays": plays})) == "Ada > Cy; Ada (id 0) > Ada"
    assert "“Ada (id 0)”" in read(json.dumps(data)).layout[-1]


@pytest.mark.parametrize(
    "roles", [("Team-A", "Team-A", "Team-B"), ("Red Team Spy", "Red Team Agent", "Blue Team Spy")]
)
def test_teams_written_in_roles(roles) -> None:
    seats = [{"role": role, "winner": n < 2} for n, role in enumerate(roles)]
    assert told(export(seats)) == "Ada+Ben > Cy"


def test_teams_without_numbers_keep_their_ranks() -> None:
    seats = [WON | {"rank": 1}, {"rank": 3}, {"rank": 2}]
    assert told(export(seats, uses_teams=True)) == "Ada > Cy > Ben"


def test_two_winners_with_one_score_drew() -> None:
    assert told(export([WON | {"score": 50}, WON | {"score": 50}])) == "Ada = Ben"
