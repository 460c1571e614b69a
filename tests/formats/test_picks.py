"""What each played, in every shape of file."""

import pytest

from tests.formats.reading import FILES, read
from tests.formats.test_bgstats import WON, export


def picks(content, **options):
    return [{who.name: pick for who, pick in it.picks} for it in read(content, **options).results]


@pytest.mark.parametrize(
    "text",
    [
        "Winner,Winning deck,Loser,Losing deck\nAda,Elves,Ben,Rats",
        "Winner,Faction,Loser,Faction\nAda,Elves,Ben,Rats",
        "Deck,Winner,Deck,Loser\nElves,Ada,Rats,Ben",
        "Winner,Loser,Deck,Deck\nAda,Ben,Elves,Rats",
        "Match,Player,Colour,Corporation,Place\n1,Ada,Red,Elves,1\n1,Ben,Blue,Rats,2",
        "Player 1,Player 2,Character 1,Character 2,Winner\nAda,Ben,Elves,Rats,Ada",
        "Player,My deck,Opponent,Opp deck,Result\nAda,Elves,Ben,Rats,W",
        "1st,1st corp,2nd,2nd corp\nAda,Elves,Ben,Rats",
        "Ada,Ada faction,Ben,Ben faction\n30,Elves,24,Rats",
        "Match,Player,Role,Place\n1,Ada,Elves,1\n1,Ben,Rats,2",
        'Players,Factions,Winner\n"Ada, Ben","Elves, Rats",Ben',
        "Winner 1,Winner 2,Loser 1,Loser 2,Winner 1 role,Loser 2 role\nAda,Cy,Dot,Ben,Elves,Rats",
    ],
)
def test_tables(text):
    assert picks(text) == [{"Ada": "Elves", "Ben": "Rats"}]


def test_a_column_that_could_be_anyones_is_named_as_unused():
    reading = read("Winner,Loser,Deck\nAda,Ben,Elves")
    assert not reading.results[0].picks and "Not used: “Deck”." in reading.layout


@pytest.mark.parametrize("rows", ["3,5,4\n4,DNF,2\n1,2,3", "1st,2nd,3rd", "W,L,L"])
def test_a_player_called_house_is_no_pick(rows):
    assert len(read("Ada,Sam House,Ben\n" + rows, best="highest").results[0].sides) == 3


@pytest.mark.parametrize(
    ("name", "first"),
    [
        ("player_called_victor.csv", {"Oona": "Red", "Victor": "Blue", "Piet": "Green"}),
        ("list_of_objects.json", {"Ines": "Knight", "Otto": "Robot"}),
        ("club.pgn", {"Moss, Ada": "White", "Ben": "Black"}),
        ("bgstats_teams_in_role.json", {}),
    ],
)
def test_samples(name, first):
    assert picks((FILES / name).read_bytes())[0] == first


def test_colours_in_a_tournament_report():
    for game in picks((FILES / "swiss.trf").read_bytes()):
        assert list(game.values()) == ["White", "Black"]


def test_roles_in_bg_stats():
    assert picks(export([WON | {"role": "Eyrie"}, {}])) == [{"Ada": "Eyrie"}]
