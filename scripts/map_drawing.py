"""What the scripts that draw the shipped maps share.

Lengths are metres from the map's centre, with x to the east and y to the north.
"""

from abc import ABC, abstractmethod
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Field = NDArray[np.float64]
Mask = NDArray[np.bool_]

FOLDER = Path(__file__).resolve().parent.parent / "config/scenarios/maps"

# These two agree with the .toml files beside the pictures.
HEIGHT_RANGE_CM = (-400, 3696)
COLOURS = {
    "open": "#8fb05c",
    "road": "#c8ab78",
    "mud": "#6e5a3c",
    "woods": "#2f5f32",
    "ford": "#8fc4d8",
    "water": "#3c78b4",
    "rock": "#78787d",
    "cliff": "#a09a90",
    "bridge": "#8f6b42",
}


def smooth_step(value: Field, start: float, end: float) -> Field:
    share = np.clip((value - start) / (end - start), 0, 1)
    return share * share * (3 - 2 * share)


class Sheet(ABC):
    """A map's features, sampled at the centres of pixels of one size."""

    SIZE_M: tuple[int, int]

    def __init__(self, pixel_m: int) -> None:
        east, north = (
            np.arange(-side / 2, side / 2, pixel_m) + pixel_m / 2 for side in self.SIZE_M
        )
        self.x, self.y = np.meshgrid(east, north[::-1])

    def noise(self, seed: int, wavelength: float) -> Field:
        """About -1 to 1: a sum of waves that run in random directions."""
        random = np.random.RandomState(seed)
        total = np.zeros_like(self.x)
        for octave in (1, 1, 1, 1, 2, 2, 2, 2, 4, 4, 4, 4):
            angle, phase, stretch = random.uniform((0, 0, 0.7), (2 * np.pi, 2 * np.pi, 1.3))
            along = self.x * np.cos(angle) + self.y * np.sin(angle)
            total += np.sin(2 * np.pi * along * octave * stretch / wavelength + phase) / octave
        return total / 3

    @abstractmethod
    def heights_m(self) -> Field:
        """Within HEIGHT_RANGE_CM."""

    @abstractmethod
    def grounds(self) -> dict[str, Mask]:
        """Later ones are painted over earlier ones."""


def save_tiles(land: Sheet, name: str) -> None:
    tiles = np.zeros(land.x.shape, np.uint8)
    for ground, mask in land.grounds().items():
        tiles[mask] = list(COLOURS).index(ground)
    picture = Image.fromarray(tiles)
    picture.putpalette(bytes.fromhex("".join(colour[1:] for colour in COLOURS.values())))
    picture.save(FOLDER / name, optimize=True)


def save_heights(land: Sheet, name: str) -> None:
    lowest_cm, highest_cm = HEIGHT_RANGE_CM
    whole_cm = np.round(100 * land.heights_m())  # finer steps would not compress
    levels = (whole_cm - lowest_cm) * 65_536 / (highest_cm - lowest_cm)
    Image.fromarray(levels.astype(np.uint16)).save(FOLDER / name, optimize=True)
