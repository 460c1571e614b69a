"""The address of each page, from the site's root. No address holds a name.

Pages count from 0 here, and from 1 in an address.
"""

from bot.ids import LadderId, PlayerId

HOME = "index.html"
WALL = "wall.html"
STYLESHEET = "style.css"

# A file for each match would make a large history's site too slow to write and to upload.
MATCHES_TO_A_PAGE = 25


def games(page: int = 0) -> str:
    return f"games{_page_suffix(page)}.html"


def players(page: int = 0) -> str:
    return f"players{_page_suffix(page)}.html"


def board(ladder: LadderId, season: int = 0, everyone: bool = False, page: int = 0) -> str:
    """Return the address of a leaderboard. Season 0 is the current one."""
    name = f"season{season}" if season else "index"
    if everyone:
        name += "-everyone"
    return f"ladders/{ladder}/{name}{_page_suffix(page)}.html"


def grid(ladder: LadderId) -> str:
    return f"ladders/{ladder}/head-to-head.html"


def results(ladder: LadderId, page: int = 0) -> str:
    return f"ladders/{ladder}/results{_page_suffix(page)}.html"


def year(number: int) -> str:
    return f"years/{number}.html"


def wall(ladder: LadderId) -> str:
    return f"ladders/{ladder}/wall.html"


def standings(ladder: LadderId) -> str:
    return f"ladders/{ladder}/standings.json"


def player(ladder: LadderId, who: PlayerId, page: int = 0) -> str:
    return f"ladders/{ladder}/player{who}{_page_suffix(page)}.html"


def matches(page: int) -> str:
    return f"matches/{page + 1}.html"


def page_of(number: int) -> int:
    """Return the page that holds the match with this number."""
    return (number - 1) // MATCHES_TO_A_PAGE


def match(number: int) -> str:
    return f"{matches(page_of(number))}#m{number}"


def tournaments(page: int = 0) -> str:
    return f"tournaments{_page_suffix(page)}.html"


def tournament(number: int, page: int = 0) -> str:
    return f"tournaments/{number}{_page_suffix(page)}.html"


def _page_suffix(page: int) -> str:
    return f"-{page + 1}" if page else ""
