"""A reader for each way in which a table can hold matches.

Start at `match_rows.MatchRows`, the pass over a table with a row per match. Its subclasses say what
a row means: in `ranked_rows` the headers say who won, in `contest_rows` the cells do, and in
`score_sheet` and `place_sheet` each player has a column. `player_rows` reads a table with a row per
player.
"""
