"""What every card, button and command is made with."""
