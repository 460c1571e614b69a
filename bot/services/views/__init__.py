"""Looking things up. Nothing here stores anything."""
