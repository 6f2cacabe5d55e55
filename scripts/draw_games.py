#!/usr/bin/python3
"""Draws the maps of ridge.toml and outpost.toml. It needs python3-numpy and python3-pil."""

import numpy as np
from map_drawing import Field, Mask, Sheet, save_heights, save_tiles, smooth_step


class Ridge(Sheet):
    """A ridge runs from north to south in the east, above a wet valley, with woods at both ends."""

    SIZE_M = (440, 340)

    def from_crest(self) -> Field:
        distance: Field = self.x - 62 - 0.0009 * self.y**2
        return distance

    def heights_m(self) -> Field:
        crest = self.from_crest()
        ridge = 15 * smooth_step(crest, -78, -2) * (1 - 0.45 * smooth_step(crest, 35, 150))
        ridge *= 1 - 0.6 * smooth_step(np.abs(self.y), 105, 170)
        west = 7 * smooth_step(self.x, -60, -200)
        heights: Field = ridge + west + 0.5 * self.noise(11, 90)
        return heights

    def grounds(self) -> dict[str, Mask]:
        rough = self.noise(12, 45)
        from_brook = np.abs(self.x + 32 - 7 * np.sin(self.y / 27))
        off_centre = np.abs(self.y) + 9 * rough
        return {
            "mud": from_brook < 26 * smooth_step(off_centre, 85, 150) - 1,
            "woods": (off_centre + 6 * self.noise(13, 20) > 137) & (from_brook > 27)
            | (self.x + 12 * rough > 185),
            "water": from_brook < 8 * smooth_step(off_centre, 120, 165) - 1,
            "road": np.abs(self.y - 9 * np.sin(self.x / 55)) < 2.5,
        }


class Outpost(Sheet):
    """A clearing inside a ring of crags, with a pass to the north, the east and the south."""

    SIZE_M = (400, 400)

    def from_keep(self) -> Field:
        distance: Field = np.hypot(self.x, self.y)
        return distance

    def from_tracks(self) -> Field:
        distance: Field = np.minimum(np.abs(self.x), np.where(self.x > 0, np.abs(self.y), np.inf))
        return distance

    def into_crags(self) -> Field:
        ring = 8 - np.abs(self.from_keep() - 66) + 2 * self.noise(21, 22)
        behind = np.minimum(self.from_keep() - 66, -45 - self.x + 9 * self.noise(22, 70))
        depth: Field = np.minimum(np.maximum(ring, behind), self.from_tracks() - 8)
        return depth

    def heights_m(self) -> Field:
        mound = 3 * smooth_step(self.from_keep(), 55, 12)
        rolling = 1.2 * self.noise(23, 110) * smooth_step(self.from_keep(), 80, 130)
        heights: Field = mound + rolling + 5 * smooth_step(self.into_crags(), 0, 7)
        return heights

    def grounds(self) -> dict[str, Mask]:
        rough = 0.15 * self.noise(24, 18)
        grove = np.hypot((self.x + 36) / 15, (self.y - 25) / 17) + rough < 1
        wilds = (self.noise(25, 85) > 0.55) & (self.from_keep() > 95) & (self.from_tracks() > 45)
        return {
            "woods": grove | wilds,
            "road": (self.from_tracks() < 2) & (self.from_keep() > 7),
            "cliff": self.into_crags() > 0,
        }


if __name__ == "__main__":
    for name, land in (("ridge", Ridge), ("outpost", Outpost)):
        save_tiles(land(1), f"{name}.png")
        save_heights(land(2), f"{name}_heights.png")
