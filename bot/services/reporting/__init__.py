"""A typed report, and finding the game that it is of."""
