"""Agent-steps a second of a batch, beside MAgent2's battle with as many agents.

scripts/bench_learning installs MAgent2 and runs this. It fails if the simulation has less than half
of a batch's time, or if the batch is less than 3 times as quick as MAgent2's environment.
"""

import argparse
import itertools
import math
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from magent2.environments.battle import battle  # type: ignore[import]

import phalanx

LEAST_SHARE = 0.5
LEAST_RATIO = 3
EPISODE_S = 30
TICK_RATE_HZ = 30
BASELINE, ALONE, ALL_CORES = "MAgent2's battle", "Batch, one thread", "Batch, all cores"
SHORT_ALONE, SHORT_ALL_CORES = "1 tick, one thread", "1 tick, all cores"
# Agents a side, and worlds in the batch.
SIZES = ((5, 64), (200, 8))
DIFFERENCES = """
Both give every living agent of both sides a random action and an observation at each step, and
reset an episode at a time limit. The dead are not counted. The jobs differ:
- A step of Phalanx is {ticks} ticks of bodies that accelerate, steer and push each other on a plane,
  with wind-ups and fog of war. A step of MAgent2 is one move or blow on a grid.
- Phalanx observes the unit, 4 friends and 4 enemies: 108 floats, and a mask of 15 actions.
  MAgent2 observes 13 by 13 cells: 845 floats, with 21 actions and no mask.
- A batch has many worlds and takes arrays. MAgent2's environment is one world on one thread and
  takes dictionaries, as does parallel_env; its engine takes arrays.
- The batches of 1 tick take an action at every step of the simulation, as MAgent2 does. They are
  not judged."""

# Each item is a step that has been taken, and gives the number of agents that acted in it.
Steps = Iterator[int]


def world_of(side: int) -> phalanx.World:
    depth = max(1, side // 20)
    regiments = "".join(
        f"[[regiments]]\nteam = '{team}'\ntype = 'footman'\nsize = [{depth}, {side // depth}]\n"
        f"at_cm = [{sign * (80 * depth + 160)}, 0]\nspacing_cm = 160\njitter_cm = 10\n"
        for team, sign in (("red", -1), ("blue", 1))
    )
    return phalanx.World(
        toml=f"rules_version = 2\ntime_limit_s = {EPISODE_S}\ntick_rate_hz = {TICK_RATE_HZ}\n"
        "[types.footman]\nradius_cm = 40\nspeed_cm_s = 400\nsight_cm = 2500\n"
        f"weapon = {{ damage = 20, range_cm = 40, cooldown_s = 0.9, windup_s = 0.2 }}\n{regiments}"
    )


def random_actions(count: int, *shape: int) -> Iterator[Any]:
    return itertools.cycle(np.random.default_rng(1).integers(0, count, (101, *shape), np.int32))


def batch_steps(batch: phalanx.Batch) -> Steps:
    for actions in random_actions(batch.action_mask.shape[-1], *batch.alive.shape):
        acting = np.count_nonzero(batch.alive[~(batch.terminated | batch.truncated)])
        batch.step(actions)
        yield acting


def environment_steps(env: Any) -> Steps:
    env.reset(seed=1)
    for actions in random_actions(env.action_space(env.agents[0]).n, len(env.agents)):
        if not env.agents:
            env.reset()
        acting = len(env.agents)
        env.step(dict(zip(env.agents, actions.tolist())))
        yield acting


def engine_steps(env: Any) -> Steps:
    """What MAgent2's environment asks of its engine, without the dictionaries."""
    engine, choices = env.env, random_actions(21, len(env.possible_agents))
    while True:
        engine.reset()
        env.generate_map()
        for _ in range(env.max_cycles):
            counts = [engine.get_num(team) for team in env.handles]
            for team, count in zip(env.handles, counts):
                engine.set_action(team, next(choices)[:count])
            is_over = engine.step()
            for team in env.handles:
                engine.get_observation(team)
                engine.get_reward(team)
                engine.get_alive(team)
            engine.clear_dead()
            yield sum(counts)
            if is_over:
                break


def magent_battle(side: int, steps: int) -> Any:
    """Its own armies are squares that follow from the map's size, so these are cut to `side`."""
    width = math.ceil(math.sqrt(side))
    size = max(math.ceil(math.sqrt(side / 0.04)), 4 * width + 8)

    class Battle(battle._parallel_env):  # type: ignore[misc]
        def generate_map(self) -> None:
            for team, sign in zip(self.handles, (-1, 1)):
                places = [
                    [size // 2 + sign * (3 + n // width * 2), size // 2 - width + n % width * 2, 0]
                    for n in range(side)
                ]
                self.env.add_agents(team, method="custom", pos=places)

    env = Battle(size, False, battle.default_reward_args, steps, False)
    assert len(env.possible_agents) == 2 * side
    return env


@dataclass
class Figures:
    agent_steps: int = 0
    wall_s: float = 0
    cpu_s: float = 0
    simulation_s: float = 0

    def add_turn(self, steps: Steps, seconds: float) -> None:
        started, cpu_started = time.perf_counter(), time.process_time()
        while (taken_s := time.perf_counter() - started) < seconds:
            self.agent_steps += next(steps)
        self.wall_s += taken_s
        self.cpu_s += time.process_time() - cpu_started

    @property
    def rate(self) -> float:
        return self.agent_steps / self.wall_s

    @property
    def share(self) -> float:
        """Of all the time, with Python's and that of resets."""
        return self.simulation_s / self.wall_s


def measure(side: int, worlds: int, options: argparse.Namespace) -> dict[str, Figures]:
    ticks, world = options.ticks, world_of(side)
    steps = math.ceil(EPISODE_S * TICK_RATE_HZ / ticks)
    batches = {
        ALONE: phalanx.Batch(world, worlds, ticks_per_step=ticks, threads=1),
        ALL_CORES: phalanx.Batch(world, worlds, ticks_per_step=ticks),
        SHORT_ALONE: phalanx.Batch(world, worlds, ticks_per_step=1, threads=1),
        SHORT_ALL_CORES: phalanx.Batch(world, worlds, ticks_per_step=1),
    }
    runs = {
        BASELINE: environment_steps(magent_battle(side, steps)),
        "MAgent2's engine": engine_steps(magent_battle(side, steps)),
        "parallel_env": environment_steps(phalanx.parallel_env(world, ticks_per_step=ticks)),
        **{name: batch_steps(batch) for name, batch in batches.items()},
    }
    figures = {name: Figures() for name in runs}
    for _ in range(options.rounds):
        for name, run in runs.items():
            figures[name].add_turn(run, options.seconds)
    for name in ALONE, SHORT_ALONE:
        figures[name].simulation_s = float(batches[name].simulation_s.sum())
    return figures


def compare(side: int, worlds: int, options: argparse.Namespace) -> bool:
    figures = measure(side, worlds, options)
    print(f"\n{side} against {side}, {worlds} worlds a batch")
    print(f"  {'':18} {'agent-steps/s':>13} {'ratio':>6} {'a CPU-second':>13} {'simulation':>10}")
    for name, each in figures.items():
        ratio, by_cpu = each.rate / figures[BASELINE].rate, each.agent_steps / each.cpu_s
        share = f"{each.share:.0%}" if each.share else ""
        print(f"  {name:18} {each.rate:13,.0f} {ratio:6.2f} {by_cpu:13,.0f} {share:>10}")
    targets = {
        f"{ALONE} simulates for {LEAST_SHARE:.0%} of its time": figures[ALONE].share >= LEAST_SHARE,
        f"{ALL_CORES} has {LEAST_RATIO} times the rate of {BASELINE}": figures[ALL_CORES].rate
        >= LEAST_RATIO * figures[BASELINE].rate,
    }
    for target, is_met in targets.items():
        print(f"  {'met' if is_met else 'MISSED'}: {target}")
    return all(targets.values())


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ticks", type=int, default=8, help="in a step")
    parser.add_argument("--seconds", type=float, default=1, help="of each turn")
    parser.add_argument("--rounds", type=int, default=3, help="in which all take turns")
    options = parser.parse_args()
    are_met = [compare(side, worlds, options) for side, worlds in SIZES]
    print(DIFFERENCES.format(ticks=options.ticks))
    return 0 if all(are_met) else 1


if __name__ == "__main__":
    sys.exit(main())
