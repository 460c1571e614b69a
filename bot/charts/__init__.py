"""Charts, which know nothing of where they are shown.

Start at `pictures.py`, where a chart is a `Drawing` and `render` turns one into a PNG.
`reviews.py` and `tournaments.py` lay out larger drawings, and `lettering.py` says which names the
font can draw. `plots.py` works out a rating chart for a web page to draw as SVG.
"""
