#!/usr/bin/env python3
"""Checks that the daemon's memory stays flat through constant joins, spawns and deaths.

Every second a peer, a bot or a viewer joins and an earlier one is killed, and two bad connections
come and go. Memory is flat if its median over the last sixth of the run is within 0.25 MiB of that
over the second sixth; the first is for warming up.
"""

import collections
import socket
import statistics
import sys
import time

from rig import ROOT, Process, Rig, argument_parser, running

MAX_GROWTH_MIB = 0.25
# Each is killed before its next turn comes.
CLIENTS = [
    ["join", "--threads", "1"],
    ["watch", "--encoding", "packed", "--rate", "10"],
    ["join", "--threads", "1", "--seat", "red", "--bot", "--token", "red"],
    ["watch", "--encoding", "plain", "--rate", "10"],
    ["watch", "--seat", "blue", "--token", "blue", "--rate", "10"],
]


def churn(rig: Rig, seconds: int) -> list[float]:
    """Gives the daemon's memory for each second."""
    clients: collections.deque[Process] = collections.deque()
    nuisances: collections.deque[socket.socket] = collections.deque()
    memory_mib = []
    start = time.monotonic()
    print("minute    memory MiB  units  connections ended", flush=True)
    for second in range(1, seconds + 1):
        clients.append(rig.client(*CLIENTS[second % len(CLIENTS)]))
        if len(clients) > 3:
            clients[0].kill()
            clients.popleft().communicate()
        nuisances.extend(rig.nuisance(2 * second + i) for i in range(2))
        while len(nuisances) > 24:
            nuisances.popleft().close()
        time.sleep(max(0.0, start + second - time.monotonic()))

        metrics = rig.metrics()
        if (
            second > 3
            and sum(v for k, v in metrics.items() if k.startswith("phalanx_clients")) == 0
        ):
            raise RuntimeError("no client has been able to join")
        memory_mib.append(rig.memory_mib())
        if second % 60 == 0:
            gone = sum(v for k, v in metrics.items() if k.startswith("phalanx_disconnects_total"))
            units = metrics["phalanx_units"]
            print(f"{second // 60:6}  {memory_mib[-1]:12.2f}  {units:5.0f}  {gone:.0f}", flush=True)
    for nuisance in nuisances:
        nuisance.close()
    return memory_mib


def main() -> int:
    """Exits 1 if memory grew, or a peer diverged."""
    parser = argument_parser(__doc__)
    parser.add_argument("--minutes", type=float, default=30)
    options = parser.parse_args()

    with running(options.bin, str(ROOT / "tests/load/churn.toml"), "--threads", "1") as rig:
        memory_mib = churn(rig, max(6, round(options.minutes * 60)))
        end = rig.stop()

    sixth = len(memory_mib) // 6
    early = statistics.median(memory_mib[sixth : 2 * sixth])
    late = statistics.median(memory_mib[-sixth:])
    print(f"{end['ticks']} ticks, {len(memory_mib)} joins, {end['desyncs']} desyncs")
    print(f"memory: {early:.2f} MiB early, {late:.2f} MiB late, {late / early - 1:+.1%}")
    return 0 if late <= early + MAX_GROWTH_MIB and end["desyncs"] == 0 else 1


if __name__ == "__main__":
    sys.exit(main())
