"""Lists that are shown a page at a time."""


def turn_to(page: int, rows: int, page_size: int) -> tuple[int, int]:
    """Return the nearest page that exists, and how many pages there are."""
    pages = max(1, -(-rows // page_size))
    return min(max(page, 0), pages - 1), pages
