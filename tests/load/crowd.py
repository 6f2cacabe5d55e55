#!/usr/bin/env python3
"""Checks that 500 idle, half-open or garbage connections beside 8 honest peers make no tick late.

Each one that the daemon closes is replaced. Run it on a machine that is doing nothing else.
"""

import selectors
import socket
import sys
import time

from rig import ROOT, Rig, argument_parser, running

PEERS = 8
ROUND_S = 0.1


def is_closed(connection: socket.socket) -> bool:
    """For a connection that has something to read."""
    try:
        return not connection.recv(65536)
    except OSError:
        return True


def keep_crowd(rig: Rig, size: int, seconds: float) -> tuple[int, float]:
    """Gives how many connections were opened in all, and the slowest /healthz in seconds."""
    opened, slowest_probe_s = 0, 0.0
    end = time.monotonic() + seconds
    with selectors.DefaultSelector() as crowd:
        while time.monotonic() < end:
            while len(crowd.get_map()) < size:
                connection = rig.nuisance(opened)
                crowd.register(connection, selectors.EVENT_READ, connection)
                opened += 1
            asked_at = time.monotonic()
            rig.get("/healthz")
            slowest_probe_s = max(slowest_probe_s, time.monotonic() - asked_at)
            time.sleep(ROUND_S)
            for key, _ in crowd.select(0):
                if is_closed(key.data):
                    crowd.unregister(key.data)
                    key.data.close()
        for key in list(crowd.get_map().values()):
            key.data.close()
    return opened, slowest_probe_s


def main() -> int:
    """Exits 1 on a late tick, a desync or a lost peer."""
    parser = argument_parser(__doc__)
    parser.add_argument("--connections", type=int, default=500)
    parser.add_argument("--seconds", type=float, default=25)
    parser.add_argument("--scenario", default=str(ROOT / "config/scenarios/skirmish_1k.toml"))
    options = parser.parse_args()

    endless = ["--set", "types.footman.health=500000", "--set", "time_limit_s=86400"]
    with running(options.bin, options.scenario, *endless, "--wait-for", str(PEERS)) as rig:
        peers = [rig.client("join", "--threads", "1") for _ in range(PEERS)]
        while rig.metrics()["phalanx_tick"] == 0 and all(peer.poll() is None for peer in peers):
            time.sleep(ROUND_S)
        opened, slowest_probe_s = keep_crowd(rig, options.connections, options.seconds)
        end = rig.stop()
        in_step = sum(peer.wait() == 0 for peer in peers)

    print(
        f"{options.connections} bad connections at once, {opened} in all, for {end['ticks']} ticks"
    )
    print(f"peers in step at the end: {in_step} of {PEERS}; desyncs: {end['desyncs']}")
    print(f"slowest /healthz: {slowest_probe_s * 1000:.0f} ms")
    print(f"late ticks: {end['late_ticks']}")
    return 0 if (end["late_ticks"], end["desyncs"], in_step) == (0, 0, PEERS) else 1


if __name__ == "__main__":
    sys.exit(main())
