"""Corrections, players, live boards, roles and privacy."""
