"""Reading result files as matches, and writing files for export.

Start at `reader.read_results`, which tells the formats apart. Every reader hands its matches to a
`collector.Collector`, which returns the `Reading` that `results` defines.

`bgstats`, `pgn` and `trf` read one format each. For spreadsheets, `sheets` makes a grid of cells
and `tables` finds the matches in it. `spreadsheet` and `trf_writer` write files, and `archive`
defines the archive file.
"""
