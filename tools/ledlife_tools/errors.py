"""The one error that the `ledlife` command shows without a traceback."""


class UserError(Exception):
    """Something that the user can put right. The message is one line: the cause, then the cure."""
