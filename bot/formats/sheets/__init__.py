"""Turning a file's bytes into a grid of text cells.

Start at `grid.Grid`, which `delimited` (CSV and TSV), `objects` (JSON) and `workbook` (xlsx) each
provide. `decoding` finds a text's encoding, and `workbook_size` refuses a workbook that would not
fit in memory.
"""
