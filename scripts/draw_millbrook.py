#!/usr/bin/python3
"""Draws the demo's map into config/scenarios/maps. It needs python3-numpy and python3-pil.

The armies meet across x = 0, so every feature lies on that line or has a twin across it.
"""

import numpy as np
from map_drawing import Field, Mask, Sheet, save_heights, save_tiles, smooth_step

HEIGHT_PIXEL_M = 2
MERE_Y = 64
BRIDGE_Y, BRIDGE_WIDTH = 107, 12
FORD_Y, FORD_WIDTH = 137, 26

# Centres and radii, each also mirrored.
WOODS = [
    (134, -116, 36, 27),
    (0, -108, 19, 12),
    (128, 128, 32, 17),
    (198, 60, 34, 38),
    (205, -128, 36, 44),
]
COPSES = [(26, 143, 11, 9), (84, -156, 16, 11), (146, -30, 12, 15), (60, 197, 46, 9)]
ROCKS = [(17, -154, 5, 4), (126, -64, 4, 3), (124, 30, 3, 4), (172, -74, 6, 4), (166, 138, 4, 4)]


class Land(Sheet):
    SIZE_M = (480, 400)

    def __init__(self, pixel_m: int) -> None:
        super().__init__(pixel_m)
        self.out: Field = np.abs(self.x)

    def oval(self, x: float, y: float, radius_x: float, radius_y: float) -> Field:
        """0 at the centre and 1 at the rim, on both sides of the map."""
        distance: Field = np.hypot((self.out - x) / radius_x, (self.y - y) / radius_y)
        return distance

    def patches(self, ovals: list[tuple[int, int, int, int]], roughness: Field) -> Mask:
        inside: Mask = np.min([self.oval(*oval) for oval in ovals], axis=0) + roughness < 1
        return inside

    def river_y(self) -> Field:
        course: Field = 171 + 5 * np.sin(self.x / 31) - 14 * smooth_step(self.out, 150, 240)
        return course

    def from_water(self) -> Field:
        """Negative in the river of the north flank, the brook that joins it, and the brook's mere."""
        river = np.abs(self.y - self.river_y()) - 7
        bends = 5 * np.sin((self.y - BRIDGE_Y) * np.pi / (FORD_Y - BRIDGE_Y))
        past_ends = np.maximum(np.maximum(MERE_Y - self.y, self.y - self.river_y()), 0)
        brook = np.hypot(self.x - bends * smooth_step(self.y, MERE_Y, 95), past_ends) - 5
        mere = 11 * (self.oval(0, MERE_Y, 11, 13) - 1)
        # A soft minimum rounds the corners where they meet.
        joined: Field = -3 * np.log(sum(np.exp(-part / 3) for part in (river, brook, mere)))
        return joined + 0.7 * self.noise(1, 24)

    def roads(self) -> Mask:
        """The high road crosses the bridge. A track leaves it behind each army, for the ridge."""
        high_road_y = BRIDGE_Y - 112 * smooth_step(self.out, 25, 250)
        width = 6 + (BRIDGE_WIDTH - 6) * smooth_step(self.out, 24, 10)
        slope = np.gradient(high_road_y, axis=1)
        high_road = np.abs(self.y - high_road_y) / np.hypot(1, slope) < width / 2
        loop = self.oval(0, -10, 112, 128) + 0.05 * np.sin(self.y / 19 + 1)
        steepness = np.hypot(*np.gradient(loop))
        track = (np.abs(loop - 1) < 2 * steepness) & (self.y < high_road_y)
        either: Mask = high_road | track
        return either

    def into_crag(self) -> Field:
        """Positive on the crag at the ridge's south end."""
        depth: Field = 26 * (1 - self.oval(0, -196, 62, 30)) + 2.5 * self.noise(2, 40)
        return depth

    def heights_m(self) -> Field:
        ridge = 14 * smooth_step(self.y, -8, -135) * smooth_step(self.out, 74, 0)
        crag = 11 * smooth_step(self.into_crag(), -2, 2)
        beyond_river = self.y - self.river_y()
        bluff = 9 * smooth_step(beyond_river + 1.5 * self.noise(3, 30), 12, 17)
        hills = 12 * smooth_step(self.oval(235, -165, 125, 135), 1, 0)
        hills += 8 * smooth_step(self.oval(215, 70, 85, 72), 1, 0)
        rolling = 1.3 * self.noise(4, 130) * smooth_step(self.out, 85, 150)
        dry = ridge + crag + bluff + (hills + rolling) * smooth_step(self.from_water(), 0, 25)
        deck = smooth_step(np.abs(self.y - BRIDGE_Y), BRIDGE_WIDTH / 2 + 5, BRIDGE_WIDTH / 2)
        heights: Field = dry - 1.2 * smooth_step(self.from_water(), 7, 0) * (1 - deck)
        return heights

    def grounds(self) -> dict[str, Mask]:
        from_water = self.from_water()
        slope = np.hypot(*np.gradient(self.heights_m()))
        at_ford = (np.abs(self.y - FORD_Y) < FORD_WIDTH / 2 + self.noise(5, 12)) & (self.out < 30)
        marsh = self.oval(0, MERE_Y, 17, 20) + 0.1 * self.noise(6, 16) < 1
        shore = from_water < 1.5 + 2 * self.noise(7, 45)
        return {
            "woods": self.patches(WOODS + COPSES, 0.2 * self.noise(8, 50)) & (from_water > 3),
            "mud": (marsh | shore) & ~at_ford,
            "water": from_water < 0,
            "ford": (from_water < 0) & at_ford,
            "rock": self.patches(ROCKS, 0.25 * self.noise(9, 9)),
            "cliff": slope > 0.7,
            "road": self.roads(),
            "bridge": self.roads() & (self.out < 9) & (self.y > 0),
        }


if __name__ == "__main__":
    save_tiles(Land(1), "millbrook.png")
    save_heights(Land(HEIGHT_PIXEL_M), "millbrook_heights.png")
