"""What a unit knows of those round it, as numbers for a policy."""

import enum
from typing import Any, NamedTuple

from . import _learning_structs, _structs
from ._library import whole
from .errors import InputError
from .frames import Floats
from .units import Int32s

_THROUGH_FOG = 1


class Feature(enum.IntEnum):
    """The last index of an observation. Lengths are in multiples of its `scale_cm`."""

    PRESENT = 0
    X = 1
    Y = 2
    DISTANCE = 3
    VELOCITY_X = 4
    VELOCITY_Y = 5
    FACING_X = 6
    FACING_Y = 7
    HEALTH = 8
    RELOAD_S = 9
    TYPE = 10
    IN_RANGE = 11


class Observation(NamedTuple):
    """Row 0 is the unit itself; its friends follow, and then its enemies, the nearest first."""

    features: Floats  # [unit, row, Feature]
    uid: Int32s  # [unit, row]; 0 for nobody


def observation_struct(friends: int, enemies: int, scale_cm: float, through_fog: bool) -> Any:
    if scale_cm == 0:  # which the library would take for its default
        raise InputError("scale_cm must be a number of 1 or more")
    return _structs.new(
        _learning_structs.observation_options,
        flags=_THROUGH_FOG * bool(through_fog),
        friends=whole(friends, "friends", 0, 256),
        enemies=whole(enemies, "enemies", 0, 256),
        scale_cm=scale_cm,
    )
