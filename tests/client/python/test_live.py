import json
import sys
from pathlib import Path
from typing import Any

import pytest
from programs import BUILD, DUEL, output_of, run_offline, running_daemon

import phalanx
from phalanx import Order

BOT = Path("examples/python/bot.py")
EVERY_KEY_V2 = "tests/fixtures/scenarios/every_key_v2.toml"
LOCKSTEP = ("--pace", "lockstep", "--wait-for", "1")


def test_the_example_bot_fits_on_a_page() -> None:
    assert len(BOT.read_text(encoding="utf-8").splitlines()) < 50


def test_the_example_bot_beats_a_side_that_would_win_if_nobody_moved() -> None:
    assert run_offline(DUEL)["winner"] == "blue"
    assert output_of(sys.executable, BOT, DUEL) == "winner: red\n"


def test_the_example_bot_wins_on_a_daemon_too() -> None:
    with running_daemon(DUEL, *LOCKSTEP) as daemon:
        assert output_of(sys.executable, BOT, daemon.address) == "winner: red\n"
        assert daemon.end()["winner"] == "red"


def test_a_clone_of_a_peers_world_foresees_the_daemons_last_hashes() -> None:
    charge = Order("attack_move", regiment="host", to_cm=(0, 0))
    with running_daemon(DUEL, *LOCKSTEP, "--ticks", "40") as daemon:
        with phalanx.Peer(daemon.address, seats=["red"]) as peer:
            peer.wait()
            first = peer.world()
            sequence = peer.order("red", charge)
            assert [world.tick for world in peer.ticks()] == list(range(1, 41))
            result, (notice,) = peer.result(), peer.notices()
        assert result.hashes.state == daemon.end()["state_hash"]
    assert (notice.kind, notice.sequence, notice.tick) == ("order_sealed", sequence, 1)

    with pytest.raises(phalanx.StateError):
        first.step()
    future = first.clone()
    future.order("red", charge)
    future.step(40)
    assert future.hashes() == result.hashes


def test_the_orders_of_rules_version_2_arrive_as_a_terminal_gives_them(tmp_path: Path) -> None:
    orders: list[dict[str, Any]] = [
        {"kind": "move", "to_cm": [0, 0], "frontage_cm": 1200.5, "walk": True},
        {"kind": "attack_regiment", "target_regiment": "guard", "queued": True},
        {"kind": "set_stance", "stance": "hold_fire"},
    ]
    match = (EVERY_KEY_V2, *LOCKSTEP, "--ticks", "2", "--record")
    with running_daemon(*match, str(tmp_path / "python.phx")) as daemon:
        with phalanx.Peer(daemon.address, seats=["red"]) as peer:
            peer.wait()
            for order in orders:
                peer.order("red", Order(regiment="van", **order))
            list(peer.ticks())
        daemon.end()

    tables = (", ".join(f"{k} = {json.dumps(v)}" for k, v in order.items()) for order in orders)
    typed = "".join(f'order {{ regiment = "van", {table} }}\n' for table in tables) + "ready\n"
    program = BUILD / "bin/phalanx"
    with running_daemon(
        EVERY_KEY_V2,
        "--required-seats",
        "red",
        "--ticks",
        "2",
        "--record",
        str(tmp_path / "typed.phx"),
    ) as daemon:
        output_of(program, "join", daemon.address, "--seat", "red", "--interactive", input=typed)
        daemon.end()
    from_python, from_terminal = tmp_path / "python.phx", tmp_path / "typed.phx"
    assert json.loads(output_of(program, "inspect", from_python, "--json"))["orders"] == 3
    assert from_python.read_bytes() == from_terminal.read_bytes()


def test_a_spectators_frames_carry_the_hashes() -> None:
    with running_daemon(DUEL, *LOCKSTEP, "--ticks", "5") as daemon:
        with phalanx.ThinClient(daemon.address) as client:
            assert list(client.frames())[-1].hashes == client.result().hashes


def test_a_thin_client_plays_through_its_fog_and_keeps_old_frames() -> None:
    with running_daemon(DUEL, "--required-seats", "red") as daemon:
        with phalanx.ThinClient(daemon.address, seat="red", ready=False) as client:
            assert client.wait().state == "waiting"
            start = client.frame().agents[0].transforms.location
            start_x_cm = start[:, 0].mean()
            assert start.shape == (96, 3)
            client.set_ready()
            client.order("red", Order("move", regiment="host", to_cm=(0, 0)))
            for frame in client.frames():
                if frame.agents[0].transforms.location[:, 0].mean() > start_x_cm + 50:
                    break
            client.order("red", Order("surrender"))
            last = list(client.frames())[-1]
            result = client.result()
    assert not last.agents[0].is_alive.any()
    assert (result.winner, result.seats[0].outcome) == ("blue", "surrendered")
    assert start[:, 0].mean() == start_x_cm
    with pytest.raises(phalanx.ClosedError):
        client.poll()


def test_a_client_checks_a_certificate_and_tries_to_reconnect_when_asked(tmp_path: Path) -> None:
    output_of("scripts/test_certificates", tmp_path)
    tls = ("--tls-cert", str(tmp_path / "chain.pem"), "--tls-key", str(tmp_path / "key.pem"))
    with running_daemon(DUEL, *tls) as daemon:
        address = f"tls://{daemon.address}"
        with pytest.raises(phalanx.TransportError, match="not trusted"):
            phalanx.ThinClient(address).wait()
        peer = phalanx.Peer(
            address, ca_file=tmp_path / "authority.crt", reconnect=True, reconnect_timeout_s=0.3
        )
        assert peer.wait().has_advanced
    with peer:
        with pytest.raises(phalanx.TransportError, match="gave up reconnecting after 0.3 s"):
            list(peer.ticks())
        assert [notice.kind for notice in peer.notices()] == ["disconnected"]
    with pytest.raises(phalanx.InputError):
        phalanx.Peer(address, reconnect=True, reconnect_timeout_s=0)


def test_a_refusal_and_a_lost_daemon_are_exceptions() -> None:
    with running_daemon(DUEL) as daemon:
        with pytest.raises(phalanx.DaemonError, match="unknown_seat"):
            phalanx.Peer(daemon.address, seats=["green"]).wait()
        client = phalanx.ThinClient(daemon.address)
        client.wait()
    with pytest.raises(phalanx.TransportError):
        list(client.frames())


def test_a_token_gives_its_seat_and_gives_it_back_after_a_reconnect(tmp_path: Path) -> None:
    (tmp_path / "secret").write_text("a secret for this one test, long enough")
    access = ("--secret-file", str(tmp_path / "secret"), "--match-id", "duel")
    token = output_of(BUILD / "bin/phalanx", "token", *access, "--seat", "blue").strip()
    with running_daemon(DUEL, *access) as daemon:
        with pytest.raises(phalanx.DaemonError, match="token_required"):
            phalanx.ThinClient(daemon.address).wait()
        with phalanx.ThinClient(daemon.address, token=token) as first:
            assert first.wait().own_teams == [1]
            sequence = first.order("blue", Order("hold"))
            while not first.notices():
                first.wait()
            with phalanx.ThinClient(daemon.address, token=token) as second:
                assert second.wait().own_teams == [1]
                assert second.order("blue", Order("stop")) == sequence + 1
            with pytest.raises(phalanx.DaemonError, match="seat_reclaimed"):
                list(first.frames())


def test_a_client_that_is_open_at_exit_is_closed_and_its_threads_end() -> None:
    script = """
import atexit, sys
atexit.register(lambda: print(phalanx._library._load().phalanx_wait_for_threads(60_000)))
import phalanx
client = phalanx.Peer(sys.argv[1], seats=["red"])
client.wait()
"""
    with running_daemon(DUEL) as daemon:
        assert output_of(sys.executable, "-c", script, daemon.address) == "0\n"
