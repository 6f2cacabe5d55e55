"""One world's steps, orders, places and observations as arrays."""

from pathlib import Path
from typing import Any

import numpy as np
import pytest
from programs import DUEL, SKIRMISH, SLINGERS

import phalanx
from phalanx import Feature, Order, OrderCode, World


def test_a_step_of_many_ticks_has_the_events_of_them_all() -> None:
    gathered, single = World(SLINGERS), World(SLINGERS)
    expected = []
    for tick in range(1, 151):
        single.step()
        assert set(single.events["tick"]) <= {tick}
        expected += single.events.tolist()
    gathered.step(150)
    kept = gathered.events
    assert kept.tolist() == expected
    assert len(set(kept["tick"])) > 5
    gathered.step(0)
    assert len(gathered.events) == 0 and kept.tolist() == expected


def test_a_step_that_is_stopped_by_the_end_repeats_no_event() -> None:
    world = World(SLINGERS)
    world.step(10**9, stop_at_end=True)
    assert (world.events["kind"] == phalanx.EventKind.DEATH).sum() == 10 - len(world.units)
    world.step(8, stop_at_end=True)
    assert len(world.events) == 0


def test_arrays_of_orders_do_what_the_same_orders_do_one_by_one() -> None:
    arrays, singly = World(SLINGERS), World(SLINGERS)
    random = np.random.default_rng(5)
    for _ in range(12):
        units = arrays.units
        kinds = random.choice(sorted(set(OrderCode) - {OrderCode.ATTACK_OBSTACLE}), len(units))
        goals = random.uniform(-900, 900, (len(units), 2))
        enemies = np.where(units.team == 0, units.uid[-1], units.uid[0])
        targets = np.where(kinds == OrderCode.ATTACK_REGIMENT, 2 - units.team, enemies)
        arrays.order_units(units.uid, kinds, to_cm=goals, targets=targets)
        for uid, team, kind, goal, target in zip(units.uid, units.team, kinds, goals, targets):
            name: Any = OrderCode(kind).name.lower()
            terms: Any = {
                "attack_unit": {"target": target},
                "attack_regiment": {"target_regiment": target},
                "stop": {},
                "hold": {},
            }.get(name, {"to_cm": goal})
            if kind != OrderCode.NONE:
                singly.order(team, Order(name, uids=[uid], **terms))
        arrays.step(8)
        singly.step(8)
        assert arrays.hashes() == singly.hashes()


def test_no_order_changes_nothing_and_one_for_the_dead_is_dropped() -> None:
    told, left_alone = World(SLINGERS), World(SLINGERS)
    while not told.is_finished:
        told.order_units(told.units.uid, "none")
        told.order_units(np.setdiff1d(np.arange(1, 11), told.units.uid), OrderCode.HOLD)
        told.step(8)
        left_alone.step(8)
        assert told.hashes() == left_alone.hashes()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"kinds": [5, 8]}, "kind 8"),
        ({"kinds": "dance"}, "must be one of"),
        ({"kinds": [5, 0]}, "needs to_cm"),
        ({"kinds": [5, 5, 5]}, "shape"),
        ({"kinds": [5.0, 5.0]}, "integers"),
        ({"kinds": [5, 0], "to_cm": (np.nan, 0)}, "to_cm"),
        ({"kinds": [5, 2], "targets": 3}, "not an enemy"),
        ({"kinds": [5, 2], "targets": 2**32 + 100}, "int32"),
        ({"kinds": [5, 15], "targets": 2}, "rules version 2"),
        ({"kinds": 5, "uids": [1, 999]}, "never lived"),
    ],
)
def test_if_one_order_is_bad_none_is_given(arguments: dict[str, Any], cause: str) -> None:
    world = World(DUEL, overrides={"rules_version": 1})
    untouched = world.clone()
    arguments.setdefault("uids", [1, 2])
    with pytest.raises(phalanx.InputError, match=cause):
        world.order_units(**arguments)
    world.step()
    untouched.step()
    assert world.hashes() == untouched.hashes()


def test_a_reset_places_each_unit_and_the_next_one_forgets_it() -> None:
    world = World(SLINGERS)
    start = world.hashes()
    places = np.random.default_rng(1).integers(-9000, 9000, (10, 2)) / 4
    world.reset(positions_cm=places)
    assert np.array_equal(world.units.position_cm, places)
    with pytest.raises(phalanx.InputError, match="starts with 10 units"):
        world.reset(positions_cm=places[:9])
    with pytest.raises(phalanx.InputError, match="positions_cm"):
        world.reset(positions_cm=places * np.inf)
    assert np.array_equal(world.units.position_cm, places)
    world.reset()
    assert world.hashes() == start
    with pytest.raises(phalanx.ScenarioError, match="rules_version"):
        World(DUEL, overrides={"rules_version": 1}).reset(positions_cm=np.ones((196, 2)))


def test_a_team_sees_the_units_that_its_frames_show() -> None:
    world = World(SKIRMISH)
    hidden = 0
    for _ in range(4):
        world.step(40)
        for team, sees in enumerate(world.visibility()):
            world.subscribe(phalanx.Subscription(), team=team)
            shown = np.concatenate([each.uid[each.is_alive] for each in world.frame().agents])
            assert sorted(shown) == world.units.uid[sees].tolist()
            hidden += (~sees).sum()
    assert hidden > 0
    assert World(SKIRMISH, overrides={"presentation.fog_of_war": False}).visibility().all()


@pytest.mark.parametrize("ticks", [0, 150])
def test_observations_are_of_the_nearest_friends_and_the_nearest_enemies_seen(ticks: int) -> None:
    """Without jitter many are equally near, and the lowest UID must win."""
    world = World(SKIRMISH, overrides={"regiments[0].jitter_cm": 0})
    world.step(ticks)
    units, sees = world.units, world.visibility()
    features, uids = world.observe(friends=3, enemies=6, scale_cm=100)
    places = np.stack([units.x_subcm, units.y_subcm], axis=1).astype(np.int64)
    for row, team in enumerate(units.team):
        by_distance = np.argsort(((places - places[row]) ** 2).sum(axis=1), kind="stable")
        is_friend = units.team[by_distance] == team
        enemies = by_distance[~is_friend & sees[team, by_distance]][:6]
        others = np.concatenate([by_distance[is_friend & (by_distance != row)][:3], enemies])
        assert uids[row].tolist() == [*units.uid[[row, *others]], *[0] * (6 - len(enemies))]
        offsets = (units.position_cm[others] - units.position_cm[row]) / 100
        seen = features[row, 1 : 1 + len(others)]
        assert np.allclose(seen[:, [Feature.X, Feature.Y]], offsets, atol=1e-3)
        assert np.allclose(seen[:, Feature.DISTANCE], np.hypot(*offsets.T), atol=1e-3)
    assert not features[uids == 0].any()
    assert world.observe(enemies=6, through_fog=True).uid.all()


def test_each_feature_is_what_its_name_says() -> None:
    world = World(SLINGERS)
    world.step(70)
    units, (features, uids) = world.units, world.observe(friends=1, enemies=5)
    own = features[:, 0]
    full_health = np.array([kind.health for kind in world.types])[units.type]
    reload_s = np.maximum(0, units.field("ready_tick") - world.tick - 1) / world.tick_rate_hz
    assert np.allclose(own[:, [Feature.X, Feature.Y]] * 1000, units.position_cm)
    assert np.allclose(own[:, [Feature.VELOCITY_X, Feature.VELOCITY_Y]], units.velocity_cm_s / 1000)
    assert np.allclose(own[:, [Feature.FACING_X, Feature.FACING_Y]], units.facing)
    assert np.allclose(own[:, Feature.HEALTH], units.health / full_health)
    assert np.allclose(own[:, Feature.RELOAD_S], reload_s) and reload_s.any()
    assert np.array_equal(own[:, Feature.TYPE], units.type)
    assert np.array_equal(features[..., Feature.PRESENT], uids != 0)
    reach_cm = np.where(units.type == world.type_id("slinger"), 800, 40)[:, None] + 35 + 40
    in_range = features[:, 2:, Feature.DISTANCE] * 1000 <= reach_cm
    assert np.array_equal(features[:, 2:, Feature.IN_RANGE], in_range) and in_range.any()


@pytest.mark.parametrize(
    "keys, away_cm, expected",
    [
        ("half_length_cm = 60\nweapon.range_cm = 30", 220, 1),
        ("half_length_cm = 60\nweapon.range_cm = 30", 240, 0),
        ("weapon = { range_cm = 2000, min_range_cm = 600 }", 200, 0),
        ("weapon = { range_cm = 2000, min_range_cm = 600 }", 800, 1),
    ],
)
def test_in_range_counts_a_bodys_length_and_a_minimum_range(
    tmp_path: Path, keys: str, away_cm: int, expected: int
) -> None:
    regiments = "".join(
        f'[[regiments]]\nteam = "{team}"\ntype = "a"\nat_cm = [{x_cm}, 0]\n'
        for team, x_cm in (("red", 0), ("blue", away_cm))
    )
    path = tmp_path / "pair.toml"
    path.write_text(f"rules_version = 2\n[types.a]\nradius_cm = 40\n{keys}\n{regiments}")
    features = World(path).observe(friends=0, enemies=1).features
    assert features[:, 1, Feature.IN_RANGE].tolist() == [expected] * 2
