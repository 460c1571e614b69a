"""What people type into a command.

Start at `options.py`, which describes and completes the options that commands share. `bounds.py`
has their limits, and `people.py` reads an option that takes a person.
"""
