import pickle
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from pettingzoo.test import parallel_api_test, parallel_seed_test  # type: ignore[import]

import phalanx

SLINGERS = "examples/python/slingers.toml"
# Red has nobody until its first wave, and nobody again between its waves.
WAVES = """
rules_version = 2
time_limit_s = 30
types.lamb = { radius_cm = 30, health = 10 }
types.wolf = { radius_cm = 40, weapon = { damage = 5, range_cm = 900, cooldown_s = 0.5 } }
regiments = [{ team = "blue", type = "wolf", at_cm = [300, 0] }]
[[spawners]]
team = "red"
type = "lamb"
at_cm = [0, 0]
size = [1, 2]
first_s = 1
period_s = 5
waves = 3
"""


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("options", [{}, {"bots": ["blue"]}, {"teams": "red", "friends": 0}])
def test_whole_battles_pass_pettingzoos_tests_without_a_warning(options: dict[str, Any]) -> None:
    parallel_api_test(phalanx.parallel_env(SLINGERS, **options), num_cycles=1000)
    parallel_seed_test(lambda: phalanx.parallel_env(SLINGERS, **options))


@pytest.mark.filterwarnings("ignore:No agents present")  # their waves have not come yet
@pytest.mark.parametrize("path", sorted(Path("config/scenarios").glob("*.toml")), ids=str)
def test_every_shipped_scenario_passes_them(path: Path) -> None:
    parallel_api_test(phalanx.parallel_env(path, agents_per_team=40), num_cycles=2)
    parallel_seed_test(lambda: phalanx.parallel_env(path, agents_per_team=40, max_cycles=2))


@pytest.mark.filterwarnings("error")
def test_the_environment_waits_for_a_team_whose_units_are_still_to_come() -> None:
    env = phalanx.parallel_env(phalanx.World(toml=WAVES), teams=["red"])
    assert env.possible_agents == [f"red_{number}" for number in range(6)]
    assert list(env.reset()[0]) == ["red_0", "red_1"]
    parallel_api_test(env)


def test_an_episode_keeps_to_its_spaces_and_is_recorded(tmp_path: Path) -> None:
    env = pickle.loads(pickle.dumps(phalanx.parallel_env(SLINGERS, reward=kills_of)))
    places = np.arange(20).reshape(10, 2) * 100
    observations, _ = env.reset(seed=3, options={"positions_cm": places})
    assert np.array_equal(env.world().units.position_cm, places)
    kills = 0
    while env.agents:
        assert all(env.observation_space(a).contains(seen) for a, seen in observations.items())
        observations, rewards, *_ = env.step({"red_0": phalanx.Action.HOLD})
        kills += sum(rewards.values())
    assert kills == 10 - len(env.world().units) > 0
    env.save_recording(tmp_path / "episode.phx")
    assert phalanx.Recording(tmp_path / "episode.phx").world().hashes() == env.world().hashes()


def kills_of(batch: phalanx.Batch) -> Any:
    return batch.kills


def test_mistakes_are_named() -> None:
    env = phalanx.parallel_env(SLINGERS)
    env.reset()
    with pytest.raises(phalanx.NotFoundError, match="green_0"):
        env.step({"green_0": 0})
    with pytest.raises(phalanx.InputError, match="from 0 to 14, not 15"):
        env.step({"red_0": 15})
    with pytest.raises(phalanx.InputError, match="integers"):
        env.step({"red_0": 1.5})


def test_the_manuals_example_runs(tmp_path: Path) -> None:
    blocks = re.findall(r"```python\n(.*?)```", Path("docs/learning.md").read_text("utf-8"), re.S)
    (tmp_path / "examples").symlink_to(Path("examples").resolve())
    (example,) = [block for block in blocks if "parallel_env" in block]
    subprocess.run([sys.executable, "-c", example], cwd=tmp_path, check=True, timeout=60)
    assert phalanx.Recording(tmp_path / "episode.phx").world().is_finished
