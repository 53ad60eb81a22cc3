class Term(str):
    """One of the game's own words. Inside a refusal it is translated, as a player's words are not."""

    __slots__ = ()


class Large(int):
    """A number that is written with its thousands apart, in the way of the reader's language."""

    def __str__(self) -> str:
        return f"{int(self):,}"


class Refusal(Exception):
    """Why something may not be done: a stable code, and a message that is translated when shown.

    `message` is a literal with `%(name)s` placeholders, so that xgettext can collect it.
    """

    def __init__(self, code: str, message: str, /, **details: object) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message
        self.details = details

    def __str__(self) -> str:
        return self.message % self.details
