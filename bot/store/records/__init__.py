"""One immutable record for each table of a server's data. The schema explains the columns."""

from bot.store.records.base import Record
from bot.store.records.log import (
    Event,
    Import,
    Match,
    Note,
    NoteAction,
    OldNumber,
    PickName,
    Revision,
    Status,
)
from bot.store.records.play import (
    NIGHT_KINDS,
    Attendee,
    Booking,
    Challenge,
    ChallengeState,
    Fixture,
    FixtureKind,
    FixtureState,
    Night,
    Ping,
)
from bot.store.records.results import Game, Picks, Result, Version, result_from_games
from bot.store.records.servers import (
    Block,
    ChannelDefault,
    Confirmation,
    Ladder,
    Player,
    Server,
    Tier,
    Trace,
)
from bot.store.records.tournaments import (
    Entrant,
    Format,
    Pace,
    Pairing,
    Tournament,
    TournamentState,
)
from bot.store.records.upkeep import BOARD, Card, Draft, Grant, GrantState, Post, Timer, WebLink

__all__ = [
    "BOARD",
    "NIGHT_KINDS",
    "RECORDS",
    "Attendee",
    "Block",
    "Booking",
    "Card",
    "Challenge",
    "ChallengeState",
    "ChannelDefault",
    "Confirmation",
    "Draft",
    "Entrant",
    "Event",
    "Fixture",
    "FixtureKind",
    "FixtureState",
    "Format",
    "Game",
    "Grant",
    "GrantState",
    "Import",
    "Ladder",
    "Match",
    "Night",
    "Note",
    "NoteAction",
    "OldNumber",
    "Pace",
    "Pairing",
    "PickName",
    "Picks",
    "Ping",
    "Player",
    "Post",
    "Record",
    "Result",
    "Revision",
    "Server",
    "Status",
    "Tier",
    "Timer",
    "Tournament",
    "TournamentState",
    "Trace",
    "Version",
    "WebLink",
    "result_from_games",
]  # fmt: skip

# Parents before children, as the foreign keys want them written.
RECORDS: tuple[type[Record], ...] = (
    Server, Ladder, ChannelDefault, Player, Block, Trace, Match, Event, Note, Import, Revision,
    Tier, Grant, Card, Post, Timer, Night, Fixture, Booking, Draft, Challenge, Ping,
    WebLink, Tournament, Pairing, PickName, OldNumber,
)  # fmt: skip
