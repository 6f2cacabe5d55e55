#!/usr/bin/python3
"""What Python costs over `phalanx run` in the battle of 10,000 units. It fails at 10%.

Run it from the checkout's root, after: ./dev build phalanx phalanx_c
Each figure is a whole process, Python's start and imports included, on one thread, with both
hashes on every tick. The three take turns, and each one's quickest round counts. The third
views the units on every tick, which the command line does not, so it is reported and not judged.
"""

import argparse
import os
import sys
import time
from collections.abc import Callable

from programs import BUILD, output_of, run_offline

SCENARIO = "config/scenarios/battle_10k.toml"
MOST_OVERHEAD = 0.10
PLAYER = """
import phalanx
world = phalanx.World({scenario!r})
while not world.is_finished and world.tick < {ticks}:
    world.step()
    hashes = world.hashes()
    {each_tick}
print(hashes.state)
"""


def play_in_python(ticks: int, each_tick: str) -> str:
    script = PLAYER.format(scenario=SCENARIO, ticks=ticks, each_tick=each_tick)
    places = {"PYTHONPATH": "client/python/src", "PHALANX_LIBRARY": f"{BUILD}/lib/libphalanx.so.1"}
    return output_of(sys.executable, "-c", script, env={**os.environ, **places}).strip()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ticks", type=int, default=10**6, help="default: the whole battle")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    runs: dict[str, Callable[[], str]] = {
        "phalanx run": lambda: str(
            run_offline(SCENARIO, "--ticks", str(options.ticks))["state_hash"]
        ),
        "Python": lambda: play_in_python(options.ticks, ""),
        "Python, viewing the units": lambda: play_in_python(
            options.ticks, "units = world.units; units.x_subcm, units.y_subcm, units.health_milli"
        ),
    }
    best_s = dict.fromkeys(runs, float("inf"))
    last_hashes = set()
    for _ in range(options.rounds):
        for name, run in runs.items():
            started = time.perf_counter()
            last_hashes.add(run())
            best_s[name] = min(best_s[name], time.perf_counter() - started)

    overheads = {name: seconds / best_s["phalanx run"] - 1 for name, seconds in best_s.items()}
    for name, seconds in best_s.items():
        print(f"{name:26} {seconds:7.3f} s {overheads[name]:+7.1%}")
    print("last state hashes:", *last_hashes)
    return 0 if len(last_hashes) == 1 and overheads["Python"] < MOST_OVERHEAD else 1


if __name__ == "__main__":
    sys.exit(main())
