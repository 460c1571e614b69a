"""Telling which of the server's matches each row of a file stands for.

`search` tries these rules in turn, and no row or match is paired twice:

1. A play with an id is the match that had that id.
2. A row of the server's own export is the match of which it shows a version (`own_export`).
3. A file that agrees with most of an earlier sheet is a later version of it (`sheets`). They are
   lined up day by day, as a diff would (`alignment`), and a row that differs is a change. Where
   the file could as well be another sheet (`verdicts`), the importer is asked.
4. A row that equals a game from elsewhere is named, and left out.

Any other row is new. A name that the server doesn't know is whoever has its seat in the paired
matches (`old_names`), so that a renamed or forgotten player doesn't return as a guest.

`scope` sets aside a long sheet's unchanged days, and picks the matches that the other rows could
be. `past` loads those, `facts` puts them and the rows in one form, and `pairs` keeps track of
which are taken.
"""
