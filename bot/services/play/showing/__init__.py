"""What the cards of challenges, games and nights show."""
