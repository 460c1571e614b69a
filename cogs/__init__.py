"""The slash commands, by subject. Every module here is loaded at start.

A command only reads its options and calls a use case in `bot/services`, through `bot/ui`. Start at
`reporting/report.py`. A cog's docstring is shown to users, as its topic in `/help`.
"""
