"""Who plays whom. Pure, like `rating`."""
