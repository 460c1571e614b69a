"""Players, and the lineups that name them."""
