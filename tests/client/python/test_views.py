import gc
import weakref
from typing import Any

import numpy as np
import numpy.typing as npt
import pytest
from programs import DUEL, SKIRMISH

from phalanx import Array, StateError, Subscription, World


def views_of(world: World) -> list[npt.NDArray[Any]]:
    frame = world.frame()
    return [
        world.units.x_subcm,
        world.units.uid[::2],
        world.events["unit"],
        world.field("projectiles", "position_x"),
        frame.agents[0].transforms.location,
        frame.effects[0].transforms.location,
        frame.hud_regiments["alive"],
    ]


def test_views_are_read_only_and_outlive_steps_resets_and_the_close() -> None:
    world = World(SKIRMISH)
    while len(world.events) == 0 or len(world.field("projectiles", "id")) == 0:
        world.step()
    views = views_of(world)
    copies = [view.copy() for view in views]
    world.step(30)
    assert not np.array_equal(views_of(world)[4], copies[4])
    world.reset()
    world.close()
    del world
    gc.collect()
    for _ in range(3):  # takes over whatever memory was freed
        World(SKIRMISH).frame()

    for view, before in zip(views, copies):
        assert len(view) > 0 and not view.flags.owndata
        assert np.array_equal(view, before)
        with pytest.raises(ValueError):
            view.setflags(write=True)


@pytest.mark.parametrize("name", ["position_cm", "goal_cm", "velocity_cm_s", "facing", "health"])
def test_a_converted_array_cannot_be_changed_under_its_other_readers(name: str) -> None:
    with pytest.raises(ValueError, match="read-only"):
        getattr(World(DUEL).units, name)[0] = 1


def test_the_last_view_frees_its_memory_without_the_cycle_collector() -> None:
    world = World(DUEL)
    view = world.units.uid
    owner = weakref.ref(world.units._frozen)
    world.step()
    assert owner() is not None
    del view
    assert owner() is None


def test_a_frame_has_the_subscribed_arrays_of_the_units_in_sight() -> None:
    world = World(DUEL)
    arrays = Array.IDENTITY | Array.HIDDEN | Array.LOCATION | Array.DYNAMIC_PARAMETERS
    world.subscribe(Subscription(arrays=arrays, overview_cells=8), team="blue")
    frame, units = world.frame(), world.units
    (batch,) = frame.agents
    order = batch.uid.argsort()
    assert batch.uid[order].tolist() == units.uid[units.team == 1].tolist()
    places = batch.transforms.location[order, :2]
    assert np.allclose(places, units.position_cm[units.team == 1], atol=0.1)
    assert batch.is_alive.all() and (batch.team == 1).all()
    assert batch.transforms.orientation.shape == (0, 4)
    assert frame.overview_count.sum() == 100
    assert (frame.setup.team, frame.setup.agent_styles[0].name) == (1, "footman")


def test_a_narrow_subscription_says_what_it_lacks() -> None:
    world = World(DUEL)
    world.subscribe(Subscription(arrays=Array.LOCATION))
    for name in "uid", "team", "is_alive":
        with pytest.raises(StateError, match="in the subscription"):
            getattr(world.frame().agents[0], name)


def test_no_units_at_most_means_the_overview_alone() -> None:
    world = World(DUEL)
    world.subscribe(Subscription(max_units=0))
    frame = world.frame()
    assert frame.is_overview_only and frame.overview_count.sum() == 196
    assert frame.hashes is None


def test_a_frame_has_the_map_the_styles_and_the_fog() -> None:
    world = World("tests/client/web/ridge.toml")
    world.subscribe(Subscription(fog=True), team="red")
    frame = world.frame()
    assert frame.map is not None and frame.map.tiles.shape == (400, 480)
    assert frame.map.grounds[frame.map.tiles[307, 240]].style == "bridge"
    location = frame.agents[0].transforms.location
    assert np.all(location[:, 2] > 300)
    assert np.allclose(location[:, 2], frame.ground_height_cm(location[:, :2]), atol=0.01)
    column, row = ((location[0, :2] - frame.fog.origin_cm) // frame.fog.cell_cm).astype(int)
    assert frame.fog.is_seen[row, column] and not frame.fog.is_seen.all()

    siege = World("config/scenarios/siege.toml").frame()
    gate = siege.obstacle_styles[siege.obstacles["style"][0]]
    assert (gate.name, gate.style, siege.map, siege.terrain_styles) == ("gate", "gate", None, [])


def test_a_later_subscription_may_do_without_the_catalogue() -> None:
    world = World(DUEL)
    assert world.frame().catalogue.types
    world.subscribe(Subscription(game=False))
    assert not world.frame().catalogue.types
