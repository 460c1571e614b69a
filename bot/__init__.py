"""elobot: Elo ladders for Discord.

docs/architecture.md has the layers, and the path of one report. `cli` starts the program, `ui`
answers Discord, `services` holds the use cases, `store` the database and `rating` the arithmetic.
"""
