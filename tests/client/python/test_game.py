import pytest
from programs import DUEL, running_daemon

import phalanx
from phalanx import Order

MARKET = "tests/fixtures/frames/market.toml"
HALL, MAGE, PICKET = 1, 2, 4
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
