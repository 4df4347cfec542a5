"""The error that the command line reports in one line, with exit status 2."""


class InputError(ValueError):
    """Something that the user gave cannot be used."""
