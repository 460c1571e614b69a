"""What scorekeepers and managers do: corrections, players, seasons, boards, roles and privacy.

Most of it is previewed, as a `Proposal`. Start with `corrections.py`, which is `/match edit` and
`/match void`.
"""
