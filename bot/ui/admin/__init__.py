"""The cards and buttons with which managers and scorekeepers run a server.

Start at `settings.py`. The other modules have one feature each: live boards, digests, seasons, tier
roles, links to guests, the web link, privacy and the welcome.
"""
