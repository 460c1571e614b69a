"""Tournaments. Only entrants and pairings are stored: `state` derives the rest from the matches,
and `advancing` stores whatever that calls for next."""
