import copy
import csv
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from programs import BUILD, DUEL, SKIRMISH, output_of, run_offline

import phalanx
from phalanx import Order, World


def test_python_c_and_the_command_line_give_the_same_hashes(tmp_path: Path) -> None:
    run_offline(SKIRMISH, "--ticks", "200", "--hashes", tmp_path / "log")
    of_cli = [line for line in (tmp_path / "log").read_text().splitlines() if line[0] != "#"]
    of_c = output_of(BUILD / "test_bin/offline", SKIRMISH, "200").splitlines()
    world = World(SKIRMISH)
    of_python = []
    for tick in range(201):
        of_python.append(f"{tick} {' '.join(world.hashes())}")
        world.step()
    assert of_python == of_c == of_cli


def test_units_are_those_that_the_command_line_dumps(tmp_path: Path) -> None:
    settings = ["--set", "seed=3", "--set", "regiments[0].size=[9, 30]", "--bots"]
    run_offline(SKIRMISH, "--ticks", "200", "--dump", tmp_path / "units.csv", *settings)
    rows = list(csv.DictReader((tmp_path / "units.csv").read_text().splitlines()))
    overrides = {"seed": np.int64(3), "regiments[0].size": (9, 30)}
    world = World(Path(SKIRMISH), overrides=overrides, bots=["red", 1], threads=None)
    world.step(200)

    units, teams, types = world.units, world.teams, world.types
    assert units.uid.tolist() == [int(row["uid"]) for row in rows]
    assert [teams[team].name for team in units.team] == [row["team"] for row in rows]
    assert [types[kind].name for kind in units.type] == [row["type"] for row in rows]
    assert np.allclose(units.health, [float(row["health"]) for row in rows])
    places = [(float(row["x_cm"]), float(row["y_cm"])) for row in rows]
    assert np.allclose(units.position_cm, places, atol=0.001)


def test_a_clone_goes_its_own_way_and_a_reset_starts_again() -> None:
    world = World(DUEL)
    start = world.hashes()
    world.step(5)
    twin, rebel = world.clone(), copy.deepcopy(world)
    rebel.order("red", Order("move", regiment="host", to_cm=(-3000, 4000)))
    for each in world, twin, rebel:
        each.step(30)
    assert twin.hashes() == world.hashes() != rebel.hashes()
    assert rebel.units.velocity_cm_s[0] == pytest.approx((0, world.types[0].speed_cm_s), abs=20)
    assert rebel.units.facing[0] == pytest.approx((0, 1), abs=0.05)

    world.restore(rebel.snapshot())
    assert world.hashes() == rebel.hashes()
    world.reset()
    assert (world.tick, world.hashes()) == (0, start)
    world.reset(seed=2**40)
    assert world.hashes() == World(DUEL, overrides={"seed": 2**40}).hashes() != start


def test_steps_stop_at_the_battles_end_if_asked_to() -> None:
    world = World(DUEL, overrides={"time_limit_s": 1, "name": 'a "quoted" é'})
    world.step(1000, stop_at_end=True)
    world.step(stop_at_end=True)
    assert (world.tick, world.is_finished, world.name) == (30, True, 'a "quoted" é')
    world.step(2)
    assert (world.tick, world.is_finished) == (32, True)


def test_each_way_to_select_picks_just_those_units() -> None:
    world = World(DUEL)
    area = (0, 0, 2000, 9000)
    picked = world.units_in(area)
    assert len(picked) == 25
    for order in (
        Order("hold", uids=picked[::-1].astype(np.int64)),
        Order("hold", area_cm=area),
        Order("hold", regiment=3),
    ):
        world.reset()
        world.order("blue", order)
        world.order("red", Order("hold", uids=[]))
        world.step()
        assert world.units.uid[world.units.task == phalanx.Task.HOLD].tolist() == picked.tolist()
    assert world.units_at(world.units.position_cm[7]).tolist() == [8]


def test_events_and_fields_tell_of_the_fighting() -> None:
    world = World(SKIRMISH)
    while not (world.events["kind"] == phalanx.EventKind.DEATH).any():
        world.step()
    dead = world.events["unit"][world.events["kind"] == phalanx.EventKind.DEATH]
    assert sorted(dead) == world.field("corpses", "uid").tolist()
    assert ("units", "health") in world.field_names()
    assert np.array_equal(world.units.field("health"), world.units.health_milli)


@pytest.mark.parametrize(
    "members",
    [
        {"kind": "dance"},
        {"kind": "move"},
        {"kind": "surrender", "regiment": 1},
        {"kind": "hold", "to_cm": (0, 0)},
        {"kind": "set_formation"},
        {"kind": "move", "to_cm": (1, 2, 3)},
        {"kind": "move", "to_cm": (np.nan, 0)},
        {"kind": "hold", "uids": [2**32 + 1]},
        {"kind": "hold", "uids": [True, False]},
        {"kind": "hold", "uids": [1], "regiment": 1},
        {"kind": "hold", "regiment": 2},
        {"kind": "attack_unit", "target": 2**32 + 100},
        {"kind": "spawn", "type": 0, "to_cm": (0, 0), "count": 0},
    ],
)
def test_a_bad_order_is_refused(members: dict[str, Any]) -> None:
    with pytest.raises(phalanx.InputError):
        World(DUEL).order("red", Order(**members))


def test_a_spawn_needs_its_type_and_brings_its_count() -> None:
    allowance = {"teams.red.spawn": {"types": ["footman"], "budget": 9}}
    world = World(DUEL, overrides=allowance)
    with pytest.raises(phalanx.InputError, match="needs type"):
        Order("spawn", to_cm=(0, 0))
    world.order("red", Order("spawn", type="footman", count=4, to_cm=(0, 0)))
    world.order("red", Order("set_formation", regiment="host", formation="wedge"))
    world.step()
    assert len(world.units) == 200
    assert world.field("regiments", "formation")[0] == 3


def test_errors_name_their_cause() -> None:
    with pytest.raises(phalanx.ScenarioError, match="missing.toml"):
        World("missing.toml")
    with pytest.raises(phalanx.ScenarioError, match="sede"):
        World(DUEL, overrides={"sede": 1})
    world = World(toml=Path(DUEL).read_text(encoding="utf-8"))
    with pytest.raises(phalanx.NotFoundError, match="green"):
        world.order("green", Order("stop"))
    with pytest.raises(phalanx.SnapshotError):
        world.restore(bytes(100))


def test_a_closed_world_refuses_everything_but_closing() -> None:
    with World(DUEL) as world:
        assert len(world.units) == 196
    world.close()
    for name in "units events tick teams step reset clone hashes snapshot frame".split():
        with pytest.raises(phalanx.ClosedError):
            getattr(world, name)()
