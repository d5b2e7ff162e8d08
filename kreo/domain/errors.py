"""Failures that a user can act on. Each message names the cause and, if there is one, the fix."""


class KreoError(Exception):
    """Its message is shown to the user as it is."""


class InvalidInputError(KreoError):
    pass


class NotFoundError(KreoError):
    pass


class ConflictError(KreoError):
    """The request is well formed, but can't be done in the present state."""


class SettingsError(KreoError):
    pass


class StoreError(KreoError):
    """The database refused. Nothing of the transaction was saved."""


class ScrubError(KreoError):
    """An erasure was committed, but its bytes could not all be removed from the disk."""


class ModelError(KreoError):
    """A model call gave no usable answer."""


class ModelUnavailableError(ModelError):
    """There is no model to call."""


class ContextOverflowError(ModelError):
    """The prompt is longer than the model's context."""
