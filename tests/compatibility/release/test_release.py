"""The release's own programs against today's. Run it as ./dev check release, which makes the
package `phalanx` and its library the release's."""

import json
import os
import subprocess
from pathlib import Path

import pytest
from programs import PATIENCE_S, run_offline, running_daemon

import phalanx
from phalanx import Order

RELEASE = Path(os.environ["RELEASE_CHECKOUT"]).resolve()
VERSION_1 = "tests/fixtures/frozen/v1/scenarios/skirmish_1k.toml"
VERSION_2 = "tests/compatibility/release/version_2.toml"
LOCKSTEP = ("--pace", "lockstep", "--wait-for", "1", "--ticks", "200")

# With and without anything that the release has no name for.
each_version_2_match = pytest.mark.parametrize(
    "match", [(VERSION_2,), (VERSION_1, "--set", "rules_version=2")], ids=["new", "upgraded"]
)


def run_release(*arguments: str | Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        [RELEASE / "build/bin/phalanx", *arguments],
        capture_output=True,
        text=True,
        check=False,
        timeout=PATIENCE_S,
    )


def test_its_peer_plays_a_version_1_match_and_it_verifies_the_recording(tmp_path: Path) -> None:
    recording = tmp_path / "match.phx"
    with running_daemon(VERSION_1, *LOCKSTEP, "--record", str(recording)) as daemon:
        peer = run_release("join", daemon.address, "--seat", "red", "--bot", "--json")
        assert peer.returncode == 0, peer.stderr
        end = daemon.end()
    assert (end["ticks"], end["desyncs"]) == (200, 0)
    assert json.loads(peer.stdout)["state_hash"] == end["state_hash"]
    assert run_release("verify", recording).returncode == 0


@each_version_2_match
def test_its_peer_is_refused_by_name_in_a_version_2_match(match: tuple[str, ...]) -> None:
    with running_daemon(*match, *LOCKSTEP) as daemon:
        peer = run_release("join", daemon.address, "--seat", "red")
    assert peer.returncode == 2
    assert "wrong_rules_version: the match needs version 2, and the client has 1" in peer.stderr


@each_version_2_match
def test_its_verify_refuses_a_version_2_recording_by_name(
    match: tuple[str, ...], tmp_path: Path
) -> None:
    run_offline(*match, "--bots", "--ticks", "30", "--record", tmp_path / "match.phx")
    verifier = run_release("verify", tmp_path / "match.phx")
    assert verifier.returncode == 2
    assert "rules_version: is 2, but this build knows the rules up to version 1" in verifier.stderr


@each_version_2_match
def test_its_watch_follows_a_version_2_match_from_a_seat(match: tuple[str, ...]) -> None:
    with running_daemon(*match, *LOCKSTEP) as daemon:
        viewer = run_release("watch", daemon.address, "--seat", "red", "--json")
        assert viewer.returncode == 0, viewer.stderr
        assert daemon.end()["ticks"] == 200
    assert json.loads(viewer.stdout)["unit_updates"] > 0


@pytest.mark.parametrize("game", ["ridge", "outpost"])
def test_its_watch_follows_a_game_with_statuses_side_arms_and_messages(game: str) -> None:
    match = (f"config/scenarios/{game}.toml", "--bot-seats", "all")
    with running_daemon(*match, *LOCKSTEP) as daemon:
        viewer = run_release("watch", daemon.address, "--json")
        assert viewer.returncode == 0, viewer.stderr
    assert json.loads(viewer.stdout)["ticks"] == 200


def test_its_thin_client_gives_orders_in_a_version_2_match() -> None:
    """`phalanx watch` takes no orders, so this is the same thin client through the C library."""
    assert Path(phalanx.__file__).is_relative_to(RELEASE)
    with running_daemon(VERSION_2, "--required-seats", "red", "--ticks", "600") as daemon:
        with phalanx.ThinClient(daemon.address, seat="red") as client:
            client.wait()
            # The westernmost unit is one of red's.
            start_x_cm = client.frame().agents[0].transforms.location[:, 0].min()
            client.order("red", Order("move", regiment="host", to_cm=(-300, 0)))
            assert any(
                frame.agents[0].transforms.location[:, 0].min() > start_x_cm + 700
                for frame in client.frames()
            )
            assert [notice.kind for notice in client.notices()] == ["order_sealed"]
            client.order("red", Order("surrender"))
            assert not list(client.frames())[-1].agents[0].is_alive.any()
            assert client.result().winner == "blue"
