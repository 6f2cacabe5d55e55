import re
import sys
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from programs import SLINGERS, output_of

import phalanx
from phalanx import Action, Batch, EventKind, Feature, Order, OrderCode, World

ARRAYS = "seed tick terminated truncated winner uid alive observation action_mask reward".split()


def random_actions(batch: Batch, random: np.random.Generator) -> Any:
    return random.integers(0, batch.action_mask.shape[-1], batch.alive.shape)


def play_out(batch: Batch) -> None:
    while not (batch.terminated | batch.truncated).all():
        batch.step()


def test_a_batch_without_actions_plays_what_worlds_of_its_seeds_play() -> None:
    batch = Batch(SLINGERS, 3, overrides={"seed": 40}, bots=["red"], ticks_per_step=5)
    worlds = [World(SLINGERS, overrides={"seed": 40 + n}, bots=["red"]) for n in range(3)]
    assert batch.agent_team.tolist() == [worlds[0].team_id("blue")] * 5
    for _ in range(20):
        batch.step(Action.NONE)
        for number, world in enumerate(worlds):
            world.step(5)
            assert batch.world(number).hashes() == world.hashes()
            assert batch.world(number).events.tolist() == world.events.tolist()
            features, uids = world.observe()
            is_agent, alive = world.units.team == batch.agent_team[0], batch.alive[number]
            assert np.array_equal(batch.observation[number, alive], features[is_agent])
            assert np.array_equal(batch.observed_uid[number, alive], uids[is_agent])


def test_threads_change_nothing_and_the_arrays_stay_where_they_are() -> None:
    one, many = Batch(SLINGERS, 7, threads=1), Batch(SLINGERS, 7, threads=3)
    held = {name: getattr(many, name) for name in ARRAYS}
    random = np.random.default_rng(2)
    for _ in range(170):
        actions = random_actions(one, random)
        one.step(actions)
        many.step(actions)
        assert all(np.array_equal(getattr(one, name), array) for name, array in held.items())
    assert (one.seed > 7).all()
    many.close()
    assert np.array_equal(held["observation"], one.observation)
    with pytest.raises(phalanx.ClosedError):
        many.step()


def test_scores_are_those_of_the_events_and_of_the_health() -> None:
    batch = Batch(SLINGERS, auto_reset=False)
    full = np.repeat([50, 100], 5)
    lost, kills = np.zeros(10), 0
    while not batch.terminated[0]:
        batch.step()
        events = batch.world(0).events
        hits = events[events["kind"] == EventKind.HIT]
        dealt = np.bincount(hits["source"] - 1, hits["amount_milli"] / 1000, 10)
        bonus = np.repeat([-1, 1], 5) * batch.terminated[0]
        assert np.allclose(batch.damage_dealt[0], dealt)
        expected = dealt / full[::-1] - batch.health_lost[0] / full + bonus
        assert np.allclose(batch.reward[0], expected, atol=1e-6)
        lost += batch.health_lost[0]
        kills += batch.kills.sum()
    assert np.allclose(batch.observation[0, :, 0, Feature.HEALTH] * full, full - lost)
    assert kills == (~batch.alive).sum() >= 5
    assert batch.has_won("blue").all() and not batch.has_won("red").any()
    assert batch.action_mask[0, 0].tolist() == [True] + [False] * 14
    tick = batch.tick[0]
    batch.step()
    assert batch.tick[0] == tick and not batch.reward.any()


def test_each_action_does_what_it_says() -> None:
    batch = Batch(SLINGERS, 15, teams=["red"])
    before, observed = batch.observation[:, 0, 0].copy(), batch.observed_uid[:, 0].copy()
    actions = np.zeros((15, 5), int)
    actions[:, 0] = np.arange(15)
    batch.step(actions)
    units = [batch.world(number).units for number in range(15)]
    task = phalanx.Task
    tasks = [task.IDLE, task.IDLE, task.HOLD, *[task.MOVE] * 8, *[task.ATTACK_UNIT] * 4]
    assert [each.task[0] for each in units] == tasks
    moved = (batch.observation[:, 0, 0] - before)[Action.MOVE : Action.ATTACK]
    headings = (moved[:, Feature.X] + 1j * moved[:, Feature.Y]) / np.exp(
        np.arange(8) * np.pi / 4 * 1j
    )
    assert np.allclose(np.angle(headings), 0, atol=0.3) and (abs(headings) > 0.04).all()
    for nth in range(4):
        assert units[Action.ATTACK + nth].quarry[0] == observed[Action.ATTACK + nth, 5 + nth]


def test_what_a_mask_rules_out_does_nothing() -> None:
    blind = {"types.slinger.sight_cm": 100, "types.slinger.speed_cm_s": 0}
    told, left_alone = (Batch(SLINGERS, overrides=blind, teams="red") for _ in range(2))
    assert (told.action_mask == [True] * 3 + [False] * 12).all()
    told.step([Action.ATTACK, Action.MOVE, 0, 0, 0])
    left_alone.step()
    assert told.world(0).hashes() == left_alone.world(0).hashes()


def test_orders_as_arrays_and_single_orders_reach_their_worlds() -> None:
    batch, world = Batch(SLINGERS, 2, teams=["red"]), World(SLINGERS, overrides={"seed": 2})
    kinds = [[OrderCode.NONE] * 5, [OrderCode.ATTACK_MOVE] * 5]
    batch.order(1, "blue", Order("hold"))
    batch.step(Action.HOLD, kinds=kinds, to_cm=(-900, 700))
    world.order("blue", Order("hold"))
    world.order_units([1, 2, 3, 4, 5], "attack_move", to_cm=(-900, 700))
    world.step(8)
    assert batch.world(1).hashes() == world.hashes()
    assert (batch.world(0).units.task[:5] == phalanx.Task.HOLD).all()


def test_a_finished_world_starts_again_with_its_next_seed_and_its_places() -> None:
    batch = Batch(SLINGERS, 3, overrides={"time_limit_s": 0.4})
    places = np.arange(20).reshape(10, 2) * 300
    batch.reset(100, worlds=[False, True, True], positions_cm=places)
    assert batch.seed.tolist() == [1, 101, 102]
    play_out(batch)
    assert batch.truncated.all() and not batch.terminated.any() and (batch.tick == 12).all()
    batch.step(Action.MOVE)
    assert batch.seed.tolist() == [4, 104, 105] and not batch.tick.any()
    assert np.array_equal(batch.world(2).units.position_cm, places)
    batch.reset([9], worlds=[2])
    assert batch.world(2).hashes() == World(SLINGERS, overrides={"seed": 9}).hashes()
    batch.reset()
    assert batch.seed.tolist() == [7, 107, 12]


def test_newcomers_take_the_agents_that_are_left() -> None:
    wave = {"team": "red", "type": "slinger", "at_cm": [-3000, 0], "size": [1, 2], "first_s": 0.4}
    batch = Batch(SLINGERS, overrides={"spawners": [wave]})
    few = Batch(SLINGERS, overrides={"spawners": [wave]}, agents_per_team=6)
    assert batch.uid[0].tolist() == [1, 2, 3, 4, 5, 0, 0, 6, 7, 8, 9, 10]
    for each in batch, batch, few, few:
        each.step()
    assert batch.uid[0].tolist() == [1, 2, 3, 4, 5, 11, 12, 6, 7, 8, 9, 10] and batch.alive.all()
    assert few.uid[0].tolist() == [1, 2, 3, 4, 5, 11, 6, 7, 8, 9, 10, 0]
    assert not batch.health_lost[0, 5:7].any()


def test_bad_input_is_named_and_moves_no_world() -> None:
    batch = Batch(SLINGERS, 2)
    mistakes: list[tuple[Any, dict[str, Any], str]] = [
        (batch.step, {"actions": [[0] * 10, [0] * 9 + [15]]}, "from 0 to 14"),
        (batch.step, {"actions": np.zeros((3, 10), int)}, "shape"),
        (batch.step, {"actions": 0.5}, "integers"),
        (batch.step, {"kinds": "move"}, "needs to_cm"),
        (batch.step, {"to_cm": (0, 0)}, "need kinds"),
        (batch.reset, {"worlds": [1, 1]}, "twice"),
        (batch.reset, {"worlds": [2]}, "worlds"),
        (batch.reset, {"seed": [-1, 2]}, "seed"),
        (batch.reset, {"positions_cm": np.zeros((9, 2))}, "shape"),
        (Batch, {"scenario": SLINGERS, "bots": ["red", "blue"]}, "no agent"),
        (Batch, {"scenario": SLINGERS, "teams": [2]}, "team"),
        (Batch, {"scenario": SLINGERS, "worlds": 70_000}, "limit of 65536"),
        (Batch, {"scenario": SLINGERS, "worlds": 9999, "agents_per_team": 9999}, "limit"),
        (Batch, {"scenario": SLINGERS, "scale_cm": -1}, "scale_cm"),
    ]
    for function, arguments, cause in mistakes:
        with pytest.raises(phalanx.InputError, match=cause):
            function(**arguments)
    assert batch.seed.tolist() == [1, 2] and not batch.tick.any()


def test_the_manuals_examples_run() -> None:
    blocks = re.findall(r"```python\n(.*?)```", Path("docs/learning.md").read_text("utf-8"), re.S)
    for block in blocks:
        assert "parallel_env" in block or output_of(sys.executable, "-c", block)


def test_the_example_learns_to_win_a_fight_that_it_lost() -> None:
    output = output_of(sys.executable, "examples/python/learn.py")
    idle, before, after = map(int, re.findall(r"won (\d+) of 100", output))
    assert max(idle, before) < 10 and after > 80
