"""One exception for each way in which the C library can refuse."""


class PhalanxError(Exception):
    """The base of all that this package raises of its own."""


class ClosedError(PhalanxError):
    """The world or client has been closed."""


class InputError(PhalanxError, ValueError):
    """An argument is out of bounds."""


class StateError(PhalanxError):
    """This object cannot do that, or not yet."""


class NotFoundError(PhalanxError, LookupError):
    """There is no team, type, regiment, obstacle or field of that name or number."""


class ScenarioError(InputError):
    """The message names the file, line, key and cause."""


class SnapshotError(InputError):
    """The bytes are not a snapshot that this library can restore."""


class OrderError(InputError):
    """The rules do not allow the order."""


class TransportError(PhalanxError, OSError):
    """A file could not be read, or the connection failed."""


class DaemonError(PhalanxError):
    """The daemon refused or dropped the client. The message starts with the reason's name."""


BY_CODE: dict[int, type[Exception]] = {
    1: ClosedError,
    2: InputError,
    3: InputError,
    4: StateError,
    5: NotFoundError,
    6: ScenarioError,
    7: SnapshotError,
    8: OrderError,
    9: TransportError,
    10: DaemonError,
    11: MemoryError,
}
