"""elobot: Elo ladders for Discord."""
