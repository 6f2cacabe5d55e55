from pathlib import Path

import pytest
from programs import DUEL, SLINGERS, running_daemon

import phalanx
from phalanx import Order

MARKET = "tests/fixtures/frames/market.toml"
HALL, MAGE, ARCHER, PICKET, ENEMY = 1, 2, 3, 4, 5
# Red can afford either of these, and not both.
TWO_SQUADS = Order("train", uids=[HALL], type=2, count=2)
ONE_SQUAD = Order("train", uids=[HALL], type=2)
SPRINT = Order("cast", uids=[MAGE], name="sprint")


def check_reds_view(frame: phalanx.Frame, notices: list[phalanx.Notice]) -> None:
    catalogue, game = frame.catalogue, frame.game
    archer = catalogue.types[2]
    assert (archer.price, archer.armour, archer.squad_size) == ({"gold": 20}, {"fire": 0.25}, 2)
    assert [(w.name, w.ammunition) for w in archer.weapons] == [("bow", 2), ("grenade", 0)]
    assert catalogue.types[3].auras == [phalanx.AuraInfo(2, 300, "friends")]
    assert (catalogue.abilities[0].target, catalogue.abilities[0].summon) == ("place", None)
    assert catalogue.upgrades == [phalanx.UpgradeInfo("drill", 1, 2, {"wood": 5}, 0.5)]
    assert (catalogue.placeables[0].footprint.half_x_cm, catalogue.allowances[0].types) == (
        200,
        [1],
    )

    assert game.stocks["team"].tolist() == [0, 0, 1, 1]
    assert game.stocks["amount"][0] == pytest.approx(20, abs=3)
    assert game.queues[["building", "type", "upgrade"]].tolist() == [(HALL, 2, -1)] * 2
    assert game.ammunition[["regiment", "shots"]].tolist() == [(3, 2)]
    assert game.regiments["morale"].tolist() == [0, 0, 0, 70]
    assert game.sighted[["id", "first_uid", "last_uid", "seen"]].tolist() == [(5, 5, 6, 2)]
    (agents,) = frame.agents
    statuses = dict(zip(agents.uid.tolist(), agents.statuses.tolist()))
    assert (statuses[HALL], statuses[MAGE], statuses[PICKET]) == (0, 0b101, 0b100)

    (failure,) = (notice for notice in notices if notice.kind == "order_failed")
    assert (failure.team, failure.order_kind) == (0, "train")
    assert "gold" in failure.detail


def test_an_offline_world_shows_its_game_and_says_why_an_order_failed() -> None:
    world = phalanx.World(MARKET)
    world.subscribe(phalanx.Subscription(), team="red")
    for order in (TWO_SQUADS, ONE_SQUAD, SPRINT):
        world.order("red", order)
    world.step()
    assert phalanx.EventKind.CAST in world.events["kind"]
    for tick in range(2, 21):
        world.step()
        assert world.frame().game.tick == tick
    check_reds_view(world.frame(), world.notices())
    assert not world.notices()


@pytest.mark.parametrize("is_thin", [False, True])
def test_a_client_sees_the_same(is_thin: bool) -> None:
    match = (MARKET, "--required-seats", "red", "--ticks", "20")
    with running_daemon(*match) as daemon:
        with (
            phalanx.ThinClient(daemon.address, seat="red", ready=False)
            if is_thin
            else phalanx.Peer(daemon.address, seats=["red"], ready=False)
        ) as client:
            client.wait()
            sequences = [client.order("red", order) for order in (TWO_SQUADS, ONE_SQUAD, SPRINT)]
            client.set_ready()
            *_, last = client.frames()
            notices = client.notices()
            assert client.result().ending is None
    check_reds_view(last, notices)
    assert (notices[-1].sequence, notices[-1].has_sequence) == (sequences[1], True)


def test_an_offline_world_says_how_it_ended() -> None:
    world = phalanx.World(MARKET)
    with pytest.raises(phalanx.StateError):
        world.result()
    world.order("blue", Order("surrender"))
    world.step(2)
    result = world.result()
    assert (result.cause, result.ending, result.winner) == ("decided", "annihilation", "west")


def test_a_subscription_may_do_without_the_game() -> None:
    world = phalanx.World(DUEL)
    world.subscribe(phalanx.Subscription(game=False))
    frame = world.frame()
    assert (frame.catalogue.rules_version, frame.catalogue.types) == (0, [])
    assert len(frame.game.regiments) == 0 < len(frame.hud_regiments)
    assert not frame.agents[0].statuses.any()


def test_events_name_their_weapon_and_their_tick_wherever_they_come_from(tmp_path: Path) -> None:
    grenade = Order("attack_unit", uids=[ARCHER], target=ENEMY)
    mend = Order("cast", uids=[MAGE], name="mend", target=ARCHER)
    fireball = Order("cast", uids=[MAGE], name="fireball", to_cm=(400, 0))
    nearer = {"regiments[2].at_cm": [0, 800]}
    world = phalanx.World(MARKET, overrides=nearer)
    batch = phalanx.Batch(world, ticks_per_step=90)
    for order in grenade, mend, fireball:
        world.order("red", order)
        batch.order(0, "red", order)
    world.step(90)
    batch.step()
    events = world.events
    hits = events[events["kind"] == phalanx.EventKind.HIT]
    assert set(hits[["source", "weapon"]].tolist()) == {(ARCHER, 0), (ARCHER, 1), (MAGE, 8)}
    assert batch.world(0).events.tolist() == events.tolist()

    world.save_recording(tmp_path / "market.phx")
    recording = phalanx.Recording(tmp_path / "market.phx")
    for frozen in recording.ticks():
        assert frozen.events.tolist() == events[events["tick"] == frozen.tick].tolist()
    assert [(it.order.name, it.order.target, it.order.to_cm) for it in recording.orders()] == [
        (order.name, order.target, order.to_cm) for order in (grenade, mend, fireball)
    ]


def scripted(folder: Path, lua: str) -> Path:
    (folder / "rules.lua").write_text(lua, "utf-8")
    (folder / "game.toml").write_text('lua = ["rules.lua"]\n' + Path(SLINGERS).read_text("utf-8"))
    return folder / "game.toml"


def test_messages_come_from_the_start_and_from_every_tick_until_a_reset(tmp_path: Path) -> None:
    lua = """
        function on_start() battle.message("go", { team = "blue", at_cm = { 1, 2 } }) end
        function on_tick(tick) print(tick) end"""
    world = phalanx.World(scripted(tmp_path, lua))
    world.step(40)
    first, *rest = world.notices()
    assert (first.tick, first.team, first.detail, first.place_cm) == (0, 1, "go", (1, 2))
    assert [(it.tick, it.detail) for it in rest] == [(tick, str(tick)) for tick in range(1, 41)]
    world.step()
    assert not world.clone().notices()
    world.reset()
    assert world.notices() == [first]


def test_a_script_that_fails_is_an_error_and_not_a_draw(tmp_path: Path) -> None:
    path = scripted(tmp_path, "function on_tick(tick) assert(tick ~= 3, 'unlucky') end")
    world, batch = phalanx.World(path), phalanx.Batch(path, 2)
    cause = r"rules.lua:1: tick 3: unlucky.*seed 1"
    with pytest.raises(phalanx.ScenarioError, match=cause):
        world.step(8)
    with pytest.raises(phalanx.ScenarioError, match=cause):
        batch.step()
    assert (world.tick, world.result().ending) == (3, "failure")
    assert batch.tick.tolist() == [3, 3] and batch.terminated.all()
    batch.step()
    assert batch.seed.tolist() == [3, 4]


def test_a_batch_goes_on_past_a_seed_whose_script_fails_at_the_start(tmp_path: Path) -> None:
    lua = "function on_tick() battle.finish('red') end function on_start() print(%s) end"
    draws = []
    for seed in (1, 2):
        world = phalanx.World(scripted(tmp_path, lua % "math.random(1 << 30)"))
        world.reset(seed)
        draws.append(world.notices()[0].detail)
    batch = phalanx.Batch(
        scripted(tmp_path, lua % f"assert(math.random(1 << 30) ~= {draws[1]})"), 1
    )
    batch.step()
    with pytest.raises(phalanx.ScenarioError):
        batch.step()
    batch.step()
    assert batch.seed.tolist() == [3]
