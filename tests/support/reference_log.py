"""A server's logs and what follows from them, sharing no code with the bot."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import count

from tests.support import reference, reference_glicko2

RULES = {"system": "elo", "k": 32, "policy": "fixed", "provisional_k": 64, "provisional_games": 10}
ALL = "All games"


@dataclass
class Entry:
    ladder: str
    at: float
    seq: int
    kind: str
    value: object
    counts: bool = True
    number: int = 0
    card: object = None  # while its buttons work
    disputer: str = None

    def settle(self, *, counts):
        self.counts, self.card, self.disputer = counts, None, None


class Model:
    """The test's own log, and what follows from it."""

    def __init__(self):
        self.log, self.merges, self.overridden, self.seq = [], {}, set(), count()
        self.ways_rated, self.left_out = set(), set()

    def add(self, ladder, at, kind, value, **more):
        self.log.append(Entry(ladder, at, next(self.seq), kind, value, **more))
        return self.log[-1]

    def of(self, kind, ladder=None):
        return [e for e in self.log if e.kind == kind and ladder in (None, e.ladder)]

    def root(self, name):
        return self.root(self.merges[name]) if name in self.merges else name

    def people(self, match):
        return [self.root(name) for _, names in match.value for name in names]

    def system(self, ladder):
        chosen = [entry.value for entry in self.of("system", ladder) if entry.counts]
        return chosen[-1] if chosen else "elo"

    def reaches(self, entry, ladder):
        if ladder == ALL and entry.kind == "match":
            return entry.ladder not in self.left_out
        return entry.ladder == ladder

    def table(self, ladder):
        ratings, peaks, changes = {}, {}, {}
        rules, games, records = dict(RULES), Counter(), defaultdict(Counter)
        if ladder == ALL:
            rules["k"] = 16
        juniors, doubts = {}, defaultdict(reference_glicko2.Doubt)

        def k_of(name):
            is_junior = juniors.get(name, False)
            k = reference.k_by_policy(rules, games[name], ratings[name], peaks[name], is_junior)
            self.ways_rated.add((rules["policy"], k))
            if rules["policy"] == "fide" and games[name] >= 30 and k == 40:
                self.ways_rated.add("junior")
            return k

        entries = [entry for entry in self.log if self.reaches(entry, ladder) and entry.counts]
        for entry in sorted(entries, key=lambda entry: (entry.at, entry.seq)):
            if entry.kind in RULES:
                rules[entry.kind] = entry.value
            elif entry.kind == "junior":
                juniors[self.root(entry.value[0])] = entry.value[1]
            elif entry.kind == "adjust":
                name, rating = self.root(entry.value[0]), entry.value[1]
                ratings[name] = rating
                peaks[name] = max(peaks[name], rating) if games[name] else rating
            elif entry.kind == "season":
                records.clear()
                for name in +games:
                    ratings[name] = 1500 + (ratings[name] - 1500) * entry.value / 100
                    peaks[name] = max(peaks[name], ratings[name])
            else:
                sides = [(place, [self.root(n) for n in names]) for place, names in entry.value]
                for name in self.people(entry):
                    peaks.setdefault(name, ratings.setdefault(name, 1500))
                if rules["system"] == "glicko2":
                    moved = reference_glicko2.changes(sides, ratings, doubts, entry.at)
                    self.ways_rated.add("glicko2")
                else:
                    moved = reference.changes(sides, ratings, k_of)
                places = sorted(place for place, _ in sides)
                first = "wins" if places[0] < places[1] else "draws"
                for place, names in sides:
                    for name in names:
                        ratings[name] += moved[name]
                        peaks[name] = max(peaks[name], ratings[name])
                        games[name] += 1
                        records[name][first if place == places[0] else "losses"] += 1
                        changes[entry.number, name] = moved[name]
        return ratings, peaks, records, games, changes
