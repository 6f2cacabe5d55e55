#!/usr/bin/python3
"""Plays the scenarios of docs/strips, and draws each as a strip of pictures beside its file.

Usage: scripts/draw_strips.py [PHALANX]    by default build/bin/phalanx
"""

import csv
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import tomllib

ROOT = Path(__file__).resolve().parent.parent
TICKS_PER_SECOND = 30
PANEL_PX = 190
CAPTION_PX = 20
TEAM_COLOURS = {"red": "#c8372d", "blue": "#2b62c4"}


@dataclass(frozen=True)
class Strip:
    """A scenario, the square of the field that is shown, and the moments."""

    name: str
    centre_cm: tuple[int, int]
    side_cm: int
    seconds: tuple[float, ...]


STRIPS = (
    Strip("wheel", (1300, 700), 7200, (0, 3, 6, 10, 18)),
    Strip("bridge", (0, 3500), 8000, (0, 6, 12, 17, 28)),
    Strip("flank_charge", (1600, 200), 7000, (0, 5, 7, 10, 18)),
)


def units_at(program: str, scenario: Path, seconds: float) -> list[dict[str, str]]:
    with tempfile.TemporaryDirectory() as folder:
        dump = Path(folder) / "units.csv"
        ticks = str(round(seconds * TICKS_PER_SECOND))
        command = [program, "run", str(scenario), "--ticks", ticks, "--dump", str(dump)]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        return list(csv.DictReader(dump.read_text(encoding="utf-8").splitlines()))


def water_of(scenario: Path) -> list[str]:
    boxes = []
    for obstacle in tomllib.loads(scenario.read_text(encoding="utf-8")).get("obstacles", []):
        (x_cm, y_cm), (width_cm, height_cm) = obstacle["at_cm"], obstacle["size_cm"]
        boxes.append(
            f'<rect x="{x_cm - width_cm / 2}" y="{-y_cm - height_cm / 2}" width="{width_cm}" '
            f'height="{height_cm}" fill="#9cc3e0"/>'
        )
    return boxes


def dots_of(units: list[dict[str, str]]) -> list[str]:
    """One path for each team and size, of round strokes that have no length."""
    moves: dict[tuple[str, float], str] = {}
    for unit in units:
        kind = (unit["team"], float(unit["radius_cm"]))
        move = f'M{float(unit["x_cm"]):.0f} {-float(unit["y_cm"]):.0f}h0'
        moves[kind] = moves.get(kind, "") + move
    # A dump has no facing, so a rider is a larger dot.
    return [
        f'<path d="{path}" stroke="{TEAM_COLOURS[team]}" stroke-linecap="round" '
        f'stroke-width="{2 * radius_cm * (1.5 if radius_cm > 40 else 1)}"/>'
        for (team, radius_cm), path in moves.items()
    ]


def draw(strip: Strip, program: str) -> None:
    scenario = ROOT / "docs/strips" / f"{strip.name}.toml"
    left, top = strip.centre_cm[0] - strip.side_cm // 2, -strip.centre_cm[1] - strip.side_cm // 2
    square = f'x="{left}" y="{top}" width="{strip.side_cm}" height="{strip.side_cm}"'
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{PANEL_PX * len(strip.seconds)}" '
        f'height="{PANEL_PX + CAPTION_PX}" font-family="sans-serif" font-size="13">',
        '<rect width="100%" height="100%" fill="white"/>',
    ]
    for index, seconds in enumerate(strip.seconds):
        parts += [
            f'<svg x="{index * PANEL_PX + 2}" width="{PANEL_PX - 4}" height="{PANEL_PX - 4}" '
            f'viewBox="{left} {top} {strip.side_cm} {strip.side_cm}">',
            f'<rect {square} fill="#eef2e4"/>',
            *water_of(scenario),
            *dots_of(units_at(program, scenario, seconds)),
            "</svg>",
            f'<text x="{(index + 0.5) * PANEL_PX}" y="{PANEL_PX + 12}" text-anchor="middle">'
            f"{seconds:g} s</text>",
        ]
    scenario.with_suffix(".svg").write_text("\n".join([*parts, "</svg>\n"]), encoding="utf-8")


if __name__ == "__main__":
    for each in STRIPS:
        draw(each, sys.argv[1] if len(sys.argv) > 1 else str(ROOT / "build/bin/phalanx"))
