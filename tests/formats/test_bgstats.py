import json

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
    reasons = skips(export([won, {}], [won], [won, {"playerRefId": 9}], [won, {"rank": "x"}]))
    assert reasons[2] == "there is no opponent (“Azul”)"
    assert reasons[3] == "a player isn't in the export (“Azul”)"
    assert reasons[4].startswith("the play can't be read")


def test_a_play_is_known_by_its_uuid() -> None:
    data = json.loads(export([{"winner": True}, {}], [{"winner": True}, {}]))
    data["plays"][0]["uuid"] = "3F2A"
    assert [result.identity for result in read(json.dumps(data)).results] == ["3F2A", None]
