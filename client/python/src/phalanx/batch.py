"""Many worlds of one scenario, which one call steps on all cores."""

import ctypes
import enum
import os
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import numpy.typing as npt

from . import _learning_structs, _structs
from ._library import Handle, call, shaped, whole
from .errors import ClosedError, InputError
from .frames import Flags, Floats
from .observations import Feature, observation_struct
from .order_arrays import OrderCodes, order_arrays
from .orders import Order, order_struct
from .units import Int32s, Reals
from .world import Team, World, frozen_world, thread_count

_NO_AUTO_RESET, _NO_HISTORY = 1, 2
_SEEDS = 2**63


class Action(enum.IntEnum):
    """What an agent does in a step."""

    NONE = 0  # it goes on as it was
    STOP = 1
    HOLD = 2
    MOVE = 3  # plus 0 to 7: that many eighths of a turn from +x toward +y
    ATTACK = 11  # plus N: the Nth nearest of the enemies that it observes, from 0


def _listed(teams: Iterable[int | str] | str) -> list[int | str]:
    return [teams] if isinstance(teams, str) else list(teams)


class Batch:
    """Its arrays are read-only, and every step and reset rewrites them in place.

    They are indexed by world, and most then by agent. docs/learning.md explains each.
    """

    def __init__(  # pylint: disable=too-many-locals
        self,
        scenario: str | os.PathLike[str] | World,
        worlds: int = 1,
        *,
        overrides: Mapping[str, object] | None = None,
        bots: Iterable[int | str] = (),
        teams: Iterable[int | str] | None = None,
        agents_per_team: int | None = None,
        ticks_per_step: int = 8,
        friends: int = 4,
        enemies: int = 4,
        scale_cm: float = 1000,
        through_fog: bool = False,
        auto_reset: bool = True,
        history: bool = True,
        threads: int | None = None,
    ) -> None:
        """Takes a scenario's file, or a world for its scenario and its bots.

        The units of `teams` are the agents; by default, those of every team without a bot.
        """
        if not isinstance(scenario, World):
            self._model = World(scenario, overrides=overrides)
        elif overrides:
            raise InputError("overrides go with a scenario's file, and not with a world")
        else:
            self._model = scenario.clone()
        for team in _listed(bots):
            self._model.set_bot(team)
        self.teams: list[Team] = self._model.teams
        options = _structs.new(
            _learning_structs.batch_options,
            flags=_NO_AUTO_RESET * (not auto_reset) | _NO_HISTORY * (not history),
            world_count=whole(worlds, "worlds", low=1),
            threads=thread_count(threads),
            ticks_per_step=whole(ticks_per_step, "ticks_per_step", low=1),
            agent_teams=0 if teams is None else self._team_bits(_listed(teams)),
            observation=ctypes.pointer(observation_struct(friends, enemies, scale_cm, through_fog)),
        )
        if agents_per_team is not None:
            options.agents_per_team = whole(agents_per_team, "agents_per_team", low=1)
        handle = Handle("batch", "batch_open", self._model._open().value, ctypes.byref(options))
        self._handle: Handle | None = handle

        arrays = handle.get("batch_get_arrays", _learning_structs.batch_arrays)
        self._starting_units: int = arrays.starting_unit_count
        agents, rows = (worlds, arrays.agent_count), arrays.row_count
        self.agent_team: Int32s = handle.view(arrays.agent_team, np.int32, arrays.agent_count)
        self.seed: npt.NDArray[np.int64] = handle.view(arrays.seed, np.int64, worlds)
        self.tick: Int32s = handle.view(arrays.tick, np.int32, worlds)
        self.terminated: Flags = handle.view(arrays.terminated, np.bool_, worlds)
        self.truncated: Flags = handle.view(arrays.truncated, np.bool_, worlds)
        self.winner: Int32s = handle.view(arrays.winner, np.int32, worlds)
        self.simulation_s: Reals = handle.view(arrays.simulation_s, np.float64, worlds)
        self.uid: Int32s = handle.view(arrays.uid, np.int32, *agents)
        self.alive: Flags = handle.view(arrays.alive, np.bool_, *agents)
        self.observation: Floats = handle.view(
            arrays.observation, np.float32, *agents, rows, len(Feature)
        )
        self.observed_uid: Int32s = handle.view(arrays.observed_uid, np.int32, *agents, rows)
        self.action_mask: Flags = handle.view(
            arrays.action_mask, np.bool_, *agents, arrays.action_count
        )
        self.damage_dealt: Floats = handle.view(arrays.damage_dealt, np.float32, *agents)
        self.health_lost: Floats = handle.view(arrays.health_lost, np.float32, *agents)
        self.kills: Int32s = handle.view(arrays.kills, np.int32, *agents)
        self.reward: Floats = handle.view(arrays.reward, np.float32, *agents)

    def _team_id(self, team: int | str) -> int:
        return whole(self._model._find_id("team", team), "team", 0, len(self.teams) - 1)

    def _team_bits(self, teams: list[int | str]) -> int:
        if not teams:
            raise InputError("teams must name a team at least")
        return sum({1 << self._team_id(team) for team in teams})

    def _open(self) -> Any:
        if self._handle is None:
            raise ClosedError("this batch is closed")
        return self._handle.value

    def close(self) -> None:
        """Its memory and its threads are freed once none of its arrays is in use."""
        self._handle = None
        for name, value in list(vars(self).items()):
            if isinstance(value, np.ndarray):
                delattr(self, name)

    def __enter__(self) -> "Batch":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def step(
        self,
        actions: npt.ArrayLike | None = None,
        *,
        kinds: OrderCodes | None = None,
        to_cm: npt.ArrayLike | None = None,
        targets: npt.ArrayLike | None = None,
        queued: bool = False,
        pathfind: bool = True,
    ) -> None:
        """Steps every world, with an `Action` for each agent, or an order as in `order_units`.

        A world that was finished is only reset, with its next seed.
        """
        batch, shape = self._open(), self.alive.shape
        if kinds is None and (to_cm is not None or targets is not None):
            raise InputError("to_cm and targets need kinds")
        flags, arrays = order_arrays(shape, kinds, to_cm, targets, queued, pathfind)
        arrays["actions"] = shaped(actions, np.int32, shape, "actions")
        struct = _structs.new(_learning_structs.batch_input, flags=flags, **arrays)
        call("batch_step", batch, ctypes.byref(struct))

    def reset(
        self,
        seed: npt.ArrayLike | None = None,
        *,
        worlds: npt.ArrayLike | None = None,
        positions_cm: npt.ArrayLike | None = None,
    ) -> None:
        """Starts all worlds again, or those that `worlds` picks by numbers or by a mask.

        World N takes `seed` plus N, or its own from an array, or else its next one.
        `positions_cm` is [unit, 2] for all of them, or [world, unit, 2].
        """
        batch, count = self._open(), len(self.seed)
        index: Any = slice(None) if worlds is None else worlds
        try:
            picked = np.atleast_1d(
                np.arange(count)[list(index) if isinstance(index, tuple) else index]
            )
        except IndexError as error:
            raise InputError(f"worlds: {error}") from None
        seeds: Any = seed
        if seed is None:
            seeds = [(int(present) + count) % _SEEDS for present in self.seed[picked]]
        elif np.ndim(seed) == 0:
            first = whole(seeds, "seed", 0, _SEEDS - 1)
            seeds = [(first + int(world)) % _SEEDS for world in picked]
        places = (len(picked), self._starting_units, 2)
        if positions_cm is not None and np.shape(positions_cm)[-2:] != places[1:]:
            raise InputError(f"positions_cm must have the shape {places[1:]} or {places}")
        arrays = {
            "worlds": shaped(picked, np.uint32, places[:1], "worlds"),
            "seeds": shaped(seeds, np.uint64, places[:1], "seed"),
            "positions_cm": shaped(positions_cm, np.float64, places, "positions_cm"),
        }
        struct = _structs.new(_learning_structs.batch_start, count=len(picked), **arrays)
        call("batch_reset", batch, ctypes.byref(struct))

    def order(self, world: int, team: int | str, order: Order) -> None:
        """Any order, such as one to cast or to build. It applies before the next step's actions."""
        struct = order_struct(order, team, self._model._find_id)
        call("batch_order", self._open(), whole(world, "world", low=0), ctypes.byref(struct))

    def world(self, number: int) -> World:
        """A frozen copy of one world, with the last step's events."""
        opener = "batch_open_world"
        return frozen_world(Handle("world", opener, self._open(), whole(number, "world", low=0)))

    def has_won(self, team: int | str) -> Flags:
        """By world."""
        self._open()
        won: Flags = self.winner == self.teams[self._team_id(team)].alliance
        return won
