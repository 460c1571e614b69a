def test_rate_lists_a_roster_by_game_with_no_games_played(elobot, tmp_path):
    roster = tmp_path / "roster.csv"
    roster.write_text("game,name,rating\nPool,Ben,1400\nPool,Ada,1820\nDarts,Ben,1650\n")
    rows = [(it["ladder"], it["player"], it["rating"]) for it in elobot.json("rate", roster)]
    assert rows == [("Pool", "Ada", 1820), ("Pool", "Ben", 1400), ("Darts", "Ben", 1650)]
    [line] = elobot.json("rate", roster, "--ladder", "darts")
    assert (line["rank"], line["games"]) == (1, 0)
