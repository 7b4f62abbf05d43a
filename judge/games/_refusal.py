"""The answer to a move that makes no sense at that moment."""

from judge._errors import JudgeError


class RefusedError(JudgeError):
    """The message is for the table, and the game is as it was."""
