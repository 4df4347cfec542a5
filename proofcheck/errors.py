"""The errors that the command line reports in one line, with exit status 2."""


class InputError(ValueError):
    """Something that the user gave cannot be used."""


class LimitError(InputError):
    """The input is past a stated limit. That is no verdict on it."""
