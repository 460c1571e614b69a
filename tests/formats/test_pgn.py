from datetime import UTC, datetime

from tests.formats.reading import read, refusal, skips, told

GAME = '[White "Ada"]\n[Black "Ben"]\n[Result "1-0"]\n\n1. e4 1-0\n\n'


def test_comments_hide_tags_and_results() -> None:
    commented = GAME.replace("1. e4", '1. e4 { as in\n[White "Cy"]\n0-1 } e5 ; or { 0-1\n2. d4')
    assert told(commented + GAME) == "Ada > Ben; Ada > Ben"


def test_a_file_of_tags_alone() -> None:
    tags = '[White "A \\"Ace\\""] [Black "Ben"] [Result "0-1"]\n'
    assert told(tags * 2) == 'Ben > A "Ace"; Ben > A "Ace"'


def test_the_utc_tags_give_the_time() -> None:
    tags = '[Date "2025.03.08"]\n[UTCDate "2025.03.07"]\n[UTCTime "23:30:00"]\n'
    assert read(tags + GAME).results[0].played == datetime(2025, 3, 7, 23, 30, tzinfo=UTC)


def test_doubtful_games_are_skipped() -> None:
    games = GAME + GAME.replace("Ben", "?") + GAME.replace("e4 1-0", "e4 0-1")
    assert skips(games + '[Date "03.04.2025"]\n' + GAME) == {
        7: "A player is unknown.",
        13: "The Result tag says 1-0 but the moves end in 0-1.",
        19: "The date “03.04.2025” could have the day or the month first.",
    }


def test_a_file_that_stops_in_its_tags_is_cut_off() -> None:
    assert "the game on line 7" in refusal(GAME + '[White "Ada"]\n[Bla')


def test_an_impossible_date_is_skipped_and_an_unknown_one_is_not() -> None:
    dates = ("2025.02.31", "2025.??.??", "0000.00.00")
    games = "".join(f'[Date "{day}"]\n{GAME}' for day in dates)
    assert skips(games) == {1: "“2025.02.31” isn't a date with a day, month and year."}
    assert [result.played for result in read(games).results] == [None, None]


def test_a_last_game_with_an_unusual_result_is_skipped_like_any_other() -> None:
    assert skips(GAME + GAME.replace("1-0", "0-0")) == {7: "“0-0” isn't a result."}
