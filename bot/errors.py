"""Errors whose messages are shown to the user."""


class Refusal(Exception):
    """A request that was turned down and changed nothing.

    The message is plain text that names the cause. Commands go in `backticks`, and anything a
    user wrote goes through `bot.text.quoted`.
    """


class NotAllowed(Refusal):
    """The person lacks the right to do this."""


class NotFound(Refusal):
    """No such player, ladder, match or season on this server."""


class Outdated(Refusal):
    """A button for something that has since been done, changed or expired."""


class ScoreChanged(Outdated):
    """A tap on a card that showed more games of a series, or fewer, than it has now."""

    def __init__(self) -> None:
        super().__init__("The score changed just before your tap. Have a look, and tap again.")


class BadFile(Refusal):
    """A file that can't be read as results, or not without more options."""


class StorageFault(Refusal):
    """The database can't be used just now, which only the host can mend."""


class Occupied(Refusal):
    """Another program holds what is needed, so a later try may work."""


class Locked(StorageFault, Occupied):
    """Another program is writing to the database."""
