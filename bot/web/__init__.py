"""Read-only pages of a server, for a browser.

Start at `site.py`, which routes an address from `links.py` to a function in `wall.py` or one of
the `*_pages.py` modules. That function fills a file in `templates/` through a `Visit`.
`folder.py` writes the pages as files. `server.py`, `live.py` and `connections.py` serve them live.
"""
