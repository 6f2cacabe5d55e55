"""A batch of one world behind PettingZoo's dictionaries."""

import os
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import numpy.typing as npt
from gymnasium import spaces  # type: ignore[import]
from gymnasium.utils import EzPickle  # type: ignore[import]
from pettingzoo import ParallelEnv  # type: ignore[import]

from .batch import Batch
from .errors import InputError, NotFoundError
from .world import World

ByAgent = dict[str, Any]


class BattleEnv(ParallelEnv, EzPickle):  # type: ignore[misc]
    metadata = {"name": "phalanx_v0", "render_modes": []}

    def __init__(
        self,
        path: str | os.PathLike[str] | World,
        *,
        max_cycles: int | None = None,
        reward: Callable[[Batch], npt.ArrayLike] | None = None,
        render_mode: None = None,
        **options: Any,
    ) -> None:
        EzPickle.__init__(self, path, max_cycles=max_cycles, reward=reward, **options)
        if render_mode is not None:
            raise InputError("there is no render_mode: watch what save_recording writes")
        self.render_mode = None
        self.max_cycles = max_cycles
        self.batch = batch = Batch(path, 1, auto_reset=False, **options)
        self._reward = reward
        self._unused_seed: int | None = int(batch.seed[0])
        self._cycles = 0

        teams = batch.agent_team
        numbers = np.arange(len(teams)) - np.searchsorted(teams, teams)
        self.possible_agents = [f"{batch.teams[t].name}_{n}" for t, n in zip(teams, numbers)]
        self.agents: list[str] = []
        self._index = {agent: index for index, agent in enumerate(self.possible_agents)}
        self.observation_spaces = dict.fromkeys(self.possible_agents, self._new_observation_space())
        # Each has its own, since each has a seed of its own.
        action_count = batch.action_mask.shape[-1]
        self.action_spaces = {agent: spaces.Discrete(action_count) for agent in self._index}
        self.state_space = spaces.Box(-np.inf, np.inf, self.state().shape, np.float32)

    def _new_observation_space(self) -> Any:
        size, action_count = self.batch.observation[0, 0].size, self.batch.action_mask.shape[-1]
        return spaces.Dict(
            observation=spaces.Box(-np.inf, np.inf, (size,), np.float32),
            action_mask=spaces.Box(0, 1, (action_count,), np.int8),
        )

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: Mapping[str, Any] | None = None
    ) -> tuple[ByAgent, ByAgent]:
        """Without a seed it takes the scenario's at first, and then the one after the last."""
        positions_cm = (options or {}).get("positions_cm")
        self.batch.reset(self._unused_seed if seed is None else seed, positions_cm=positions_cm)
        self._unused_seed = None
        self._cycles = 0
        self._wait_for_an_agent()
        shown = np.flatnonzero(self.batch.alive[0] & ~self._is_finished())
        self.agents = [self.possible_agents[index] for index in shown]
        return self._observations(self.agents, shown), {agent: {} for agent in self.agents}

    def step(self, actions: Mapping[str, Any]) -> tuple[ByAgent, ...]:
        """An agent without an action, or with one that its mask rules out, goes on as it was."""
        if not self.agents:
            return {}, {}, {}, {}, {}
        batch = self.batch
        was_alive = batch.alive[0].copy()
        batch.step(self._action_array(actions))
        self._cycles += 1
        rewards = np.array(batch.reward if self._reward is None else self._reward(batch))
        self._wait_for_an_agent()

        alive = batch.alive[0]
        is_out_of_time = self._cycles == self.max_cycles or bool(batch.truncated[0])
        is_over = is_out_of_time or self._is_finished()
        shown = np.flatnonzero(was_alive if is_over else was_alive | alive)
        names = [self.possible_agents[index] for index in shown]
        terminated = ~alive[shown] | batch.terminated[0]
        self.agents = [] if is_over else [self.possible_agents[i] for i in np.flatnonzero(alive)]
        return (
            self._observations(names, shown),
            dict(zip(names, rewards.reshape(-1)[shown].astype(float).tolist())),
            dict(zip(names, terminated.tolist())),
            dict(zip(names, (~terminated & is_out_of_time).tolist())),
            {agent: {} for agent in names},
        )

    def _action_array(self, actions: Mapping[str, Any]) -> npt.NDArray[Any]:
        try:
            indices = [self._index[agent] for agent in actions]
        except KeyError as error:
            raise NotFoundError(f"there is no agent {error}") from None
        given = np.array(list(actions.values()) or np.zeros(0, int)).reshape(-1)
        if len(given) != len(indices):
            raise InputError("each agent's action must be one integer")
        array = np.zeros(len(self._index), given.dtype)
        array[indices] = given
        return array

    def _is_finished(self) -> np.bool_:
        finished: np.bool_ = self.batch.terminated[0] | self.batch.truncated[0]
        return finished

    def _wait_for_an_agent(self) -> None:
        """PettingZoo takes a moment without agents for the end, but more may be on their way."""
        while not (self.batch.alive.any() or self.batch.uid.all() or self._is_finished()):
            self.batch.step()

    def _observations(self, names: list[str], indices: npt.NDArray[np.intp]) -> ByAgent:
        features = self.batch.observation[0].reshape(len(self._index), -1)[indices]
        masks = self.batch.action_mask[0, indices].view(np.int8)
        return {
            name: {"observation": own, "action_mask": mask}
            for name, own, mask in zip(names, features, masks)
        }

    def state(self) -> npt.NDArray[np.float32]:
        """Every agent's own row, one after another."""
        return self.batch.observation[0, :, 0].flatten()

    def world(self) -> World:
        """A frozen copy, with the last step's events."""
        return self.batch.world(0)

    def save_recording(self, path: str | os.PathLike[str], *, overwrite: bool = False) -> None:
        """The episode so far, or the one that has just ended."""
        self.world().save_recording(path, overwrite=overwrite)

    def render(self) -> None:
        """Draws nothing: the viewer shows what `save_recording` writes."""

    def close(self) -> None:
        self.batch.close()
