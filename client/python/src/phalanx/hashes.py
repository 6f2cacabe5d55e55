"""The two hashes of a tick."""

from typing import NamedTuple


class Hashes(NamedTuple):
    """Each is 16 hex digits, as the command line prints them."""

    state: str
    grid: str


def hashes_of(state: int, grid: int) -> Hashes:
    return Hashes(f"{state:016x}", f"{grid:016x}")
