"""The `elobot` command."""
