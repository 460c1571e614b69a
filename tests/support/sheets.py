def sheet(games):
    """A results file for pairs of a winner and a loser."""
    return "Winner,Loser\n" + "".join(f"{winner},{loser}\n" for winner, loser in games)
