"""What has been done to the server's matches since they came in."""

from collections import defaultdict
from collections.abc import Iterable

from bot.ids import MatchId
from bot.store.records import Match, Note, Version

_DETAILS = ("sides", "score", "points", "picks")


class History:
    def __init__(self, notes: Iterable[Note]) -> None:
        self.changes: defaultdict[MatchId, list[Note]] = defaultdict(list)
        # These are what a file said, before a scorekeeper's edit.
        self.originals: dict[MatchId, Version] = {}
        self.dropped: set[MatchId] = set()  # These were voided because their rows were gone.
        self.rescued: set[MatchId] = set()  # A scorekeeper restored these after that.
        self._picked: set[MatchId] = set()  # Someone has said who played what in these.
        for note in notes:
            if note.action == "dropped":
                self.dropped.add(note.match)
            elif note.action == "restored" and note.match in self.dropped:
                self.dropped.remove(note.match)
                self.rescued.add(note.match)
            elif note.action == "picked":
                self._picked.add(note.match)
            elif note.previous:
                self.changes[note.match].append(note)
                if note.action == "reimported":
                    self.originals.pop(note.match, None)
                elif note.action not in ("filled", "refreshed"):
                    self.originals.setdefault(note.match, note.previous)

    def versions(self, number: MatchId) -> list[Version]:
        return [note.previous for note in self.changes.get(number, ()) if note.previous]

    def corrected_in(self, match: Match) -> set[str]:
        """Name the fields of a match's result that a person has changed."""
        fields: set[str] = set()
        notes = self.changes.get(match.number, [])
        later = [*self.versions(match.number), match.version][1:]
        for note, after in zip(notes, later, strict=True):
            if note.action == "reimported":
                fields.clear()
            elif note.action == "edited":
                before = note.previous
                fields |= {
                    name for name in _DETAILS if getattr(before, name) != getattr(after, name)
                }
        return fields | {"picks"} if match.number in self._picked else fields
