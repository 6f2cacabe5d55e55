"""Recordings and pickles."""

import pickle
from pathlib import Path

import numpy as np
import pytest
from programs import BUILD, DUEL, SKIRMISH, SLINGERS, output_of, run_offline

import phalanx
from phalanx import Batch, Order, Recording, World


def commanded_world() -> World:
    world = World(SLINGERS, bots=["blue"], overrides={"presentation.fog_of_war": False})
    world.reset(7, positions_cm=np.arange(20).reshape(10, 2) * 400)
    for order in (
        Order("move", regiment="slingers", to_cm=(-4000, 50.5), facing_deg=45, frontage_cm=900),
        Order("patrol", uids=[2, 1], to_cm=(0, 900), queued=True, pathfind=False, walk=True),
        Order("set_stance", area_cm=(-9000, -9000, 9000, 9000), stance="defensive"),
        Order("set_formation", formation="wedge", spacing_cm=150),
        Order("attack_unit", uids=[3], target=8),
        Order("attack_regiment", uids=[4], target_regiment=2),
    ):
        world.order("red", order)
        world.step(30)
    return world


def test_an_order_for_no_units_plays_again_as_one(tmp_path: Path) -> None:
    world = World(DUEL)
    world.order("red", Order("hold", uids=[]))
    world.step()
    world.save_recording(tmp_path / "nobody.phx")

    with Recording(tmp_path / "nobody.phx") as recording:
        again = recording.world(0).clone()
        [(_, team, order)] = recording.orders()
    again.order(team, order)
    again.step()
    assert again.hashes() == world.hashes()


def test_a_saved_world_verifies_and_its_orders_play_it_again(tmp_path: Path) -> None:
    world, path = commanded_world(), tmp_path / "é battle.phx"
    world.save_recording(path)
    assert world.hashes().state in output_of(BUILD / "bin/phalanx", "verify", path, "--json")

    with Recording(path) as recording:
        assert (recording.last_tick, recording.warning) == (180, None)
        again = recording.world(0).clone()
        for tick, team, order in recording.orders():
            again.step(tick - 1 - again.tick)
            again.order(team, order)
    again.step(180 - again.tick)
    assert again.hashes() == world.hashes()
    assert again.visibility().all()


def test_a_recording_of_the_command_line_is_read_in_any_order(tmp_path: Path) -> None:
    run_offline(SLINGERS, "--bots", "--ticks", "160", "--record", tmp_path / "run.phx")
    recording, world = Recording(tmp_path / "run.phx"), World(SLINGERS, bots=["red", "blue"])
    seen = []
    for frozen in recording.ticks():
        seen.append((world.hashes(), world.events.tolist()))
        assert (frozen.hashes(), frozen.events.tolist()) == seen[-1]
        world.step()
    for tick in (150, 3, 151, 0, 160, 160):
        assert (recording.world(tick).hashes(), recording.world(tick).events.tolist()) == seen[tick]
    with pytest.raises(phalanx.NotFoundError, match="tick 161"):
        recording.world(161)

    fork = recording.world(100).clone()
    fork.order("red", Order("surrender"))
    fork.step(5)
    fork.save_recording(tmp_path / "fork.phx")
    assert Recording(tmp_path / "fork.phx").world().winner == "blue"


def test_an_episode_of_a_batch_is_saved(tmp_path: Path) -> None:
    batch, random = Batch(SLINGERS, 2, bots=["blue"]), np.random.default_rng(3)
    for episode in range(2):
        batch.step()
        while not (batch.terminated | batch.truncated)[1]:
            batch.step(random.integers(0, 15, (2, 5)))
        batch.world(1).save_recording(tmp_path / "episode.phx", overwrite=True)
        last = Recording(tmp_path / "episode.phx").world()
        assert (last.seed, last.hashes()) == (2 + 2 * episode, batch.world(1).hashes())
    with pytest.raises(phalanx.StateError, match="keeps no history"):
        Batch(SLINGERS, history=False).world(0).save_recording(tmp_path / "none.phx")


def test_what_cannot_be_saved_or_read_says_why(tmp_path: Path) -> None:
    world, path = commanded_world(), tmp_path / "battle.phx"
    world.save_recording(path)
    whole = path.read_bytes()
    with pytest.raises(OSError, match="already"):
        World(DUEL).save_recording(path)
    with pytest.raises(OSError, match="nowhere"):
        world.save_recording(tmp_path / "nowhere/battle.phx")
    world.restore(world.snapshot())
    with pytest.raises(phalanx.StateError, match="restored"):
        world.save_recording(path, overwrite=True)
    assert path.read_bytes() == whole

    path.write_bytes(whole[: len(whole) // 2])
    assert Recording(path).warning and 0 < Recording(path).world().tick < 180
    path.write_bytes(whole[:-900] + bytes([whole[-900] ^ 1]) + whole[-899:])
    for bad in str(path), DUEL, "missing.phx":
        with pytest.raises(phalanx.SnapshotError, match=Path(bad).name):
            list(Recording(bad).ticks())


def test_a_pickle_goes_on_as_the_world_does(tmp_path: Path) -> None:
    world = commanded_world()
    world.order("red", Order("move", to_cm=(0, -9000)))
    twin = pickle.loads(pickle.dumps(world))
    for name, each in ("world", world), ("twin", twin):
        each.step(90)
        each.save_recording(tmp_path / name)
    assert (tmp_path / "twin").read_bytes() == (tmp_path / "world").read_bytes()
    twin.reset(1)
    assert twin.hashes() == World(SLINGERS).hashes()

    frozen = Batch(SKIRMISH).world(0)
    assert pickle.loads(pickle.dumps(frozen)).hashes() == frozen.hashes()


def test_a_pickle_that_is_cut_short_is_refused() -> None:
    state = commanded_world().__getstate__()
    for size in [*range(40), *range(40, len(state["packed"]), 37)]:
        with pytest.raises(phalanx.SnapshotError):
            World.__new__(World).__setstate__({**state, "packed": state["packed"][:size]})
