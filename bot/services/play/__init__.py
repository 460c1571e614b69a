"""Games that are arranged before they are played."""
