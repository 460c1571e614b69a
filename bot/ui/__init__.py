"""What people see in Discord: cards, buttons and forms.

Start at `kit/call.py`, which takes an interaction from its arrival to its reply. The other packages
have a subject each, as in `bot/services`.
"""
