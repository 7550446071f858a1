"""The one error that the `ledlife` command shows without a traceback."""


class UserError(Exception):
    """Something that the user can put right. Its one line gives the cause, then what to do."""
