"""The pieces that many cards share: previews, stakes and tiers.

Start at `previews.py`, through which every correction goes.
"""
