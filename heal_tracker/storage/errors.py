"""Why a file could not be read or written. Each message names the file and the cause."""


class StorageError(Exception):
    """Its text is one message for the GM."""


class Damaged(StorageError):
    """The file is there, but does not hold what it should."""


class Newer(StorageError):
    """A later version of the app wrote it."""


class Locked(StorageError):
    """Another window or command has the party open."""


class ChangedOutside(StorageError):
    """Something else has changed the file of an open party."""
