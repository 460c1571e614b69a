"""The shapes of a table, the roles of its columns and its options, as a form names them."""

from bot.formats.columns import Shape

SHAPES: dict[Shape, tuple[str, str]] = {
    "winners": ("Winners and losers", "A row for each game. One column is always the winner"),
    "sides": ("Two sides, and who won", "A row for each game. A result or the scores decide"),
    "order": ("A finishing order", "A row for each game, with names from first to last"),
    "players": ("Players, and who won", "A row for each game, with any number of names"),
    "scores": ("A score for each player", "A row for each game, and each player's own column"),
    "places": ("A place for each player", "A row for each game, and each player's own column"),
    "rows": ("A row for each player", "Several rows make up one game"),
}

_ROLES = {
    "winners": "Winners",
    "losers": "Losers",
    "side_a": "First side",
    "side_b": "Second side",
    "order": "Names, first to last",
    "players": "Players",
    "places": "Places",
    "match": "Which game a row is part of",
    "place": "Place",
    "result": "Who won",
    "scores": "Scores",
    "team": "Team",
    "picks": "Picks",
    "date": "Date",
    "game": "Name of the game",
}
_ROLES_IN: dict[Shape, dict[str, str]] = {
    "winners": {
        "scores": "Winners' score, or the whole score",
        "scores_b": "Losers' score",
        "picks": "Winners' picks",
        "picks_b": "Losers' picks",
        "result": "Whether it was a draw",
    },
    "sides": {
        "scores": "First side's score, or the whole score",
        "scores_b": "Second side's score",
        "picks": "First side's picks",
        "picks_b": "Second side's picks",
    },
    "scores": {"players": "Scores"},
    "rows": {"players": "Player", "scores": "Score", "picks": "Pick"},
}

# Each option has its name, and a label for each of its values.
OPTIONS: dict[str, tuple[str, dict[str, str]]] = {
    "best": ("Which score wins", {"highest": "Highest wins", "lowest": "Lowest wins"}),
    "date_order": (
        "Day or month first",
        {"day-first": "03/04 is 3 April", "month-first": "03/04 is 4 March"},
    ),
    "joined": (
        "Names with & or /",
        {"teammates": "Ada & Ben are teammates", "one-name": "Salt & Vinegar is one name"},
    ),
    "rows": (
        "How often a row counts",
        {
            "as-read": "Each game is listed once",
            "paired": "Each game is listed twice",
            "counted": "A column says how often it happened",
            "partners": "Partners are on the next row",
        },
    ),
    "zeros": ("What 0 means", {"score": "0 is a score", "absent": "0 didn't play"}),
    "names": (
        "Names in the headers",
        {"whole": "The whole header is the name", "shortened": "Ada Finish is Ada"},
    ),
}


def role_name(shape: Shape, role: str) -> str:
    return _ROLES_IN.get(shape, {}).get(role) or _ROLES[role]
