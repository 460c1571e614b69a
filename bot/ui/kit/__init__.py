"""What every card, button and command is made with.

Start at `call.py` and `reply.py`. `actions.py` routes buttons, and `questions.py` asks a request's
questions. `drawing.py` draws each kind of card, which `cards.py` sends as an answer, and
`outbox.py` and `courier.py` post or edit later.
"""
