"""Finding the matches in a grid of text cells.

Start at `shapes.recognise`. It finds the header (`header_rows`), makes a `table.Table`, works out
what each header means (`headings`), and picks a reader from `layouts`. `witnesses`, `numberings`
and `signs` check the reading, and ask the user where it is in doubt. Most other modules read one
kind of column.
"""
