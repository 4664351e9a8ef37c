"""Errors whose message is one line for the user: the cause, then the fix."""


class LnclensError(Exception):
    """Something that the user can put right."""


class InputError(LnclensError, ValueError):
    """A name, file or setting that cannot be used."""


class SourceError(LnclensError):
    """A recipe, or one of its sources, that cannot be read."""


class AtlasError(LnclensError):
    """An atlas that is missing, damaged or of another format."""
