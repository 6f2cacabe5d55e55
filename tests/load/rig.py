"""A daemon on free loopback ports, with its clients and some ill-behaved connections."""

import argparse
import contextlib
import http.client
import json
import random
import socket
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
LOOPBACK = "127.0.0.1"
UPGRADE = (
    b"GET /stream HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
    b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)

Process = subprocess.Popen[str]


def argument_parser(description: str | None) -> argparse.ArgumentParser:
    """The flags that every load check takes."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument(
        "--bin", type=Path, default=ROOT / "build/bin", help="where the programs are"
    )
    return parser


class Rig:
    """Owns the processes that it starts."""

    # The exit stack stands in for `with`.
    # pylint: disable=consider-using-with

    def __init__(self, programs: Path, cleanup: contextlib.ExitStack, arguments: list[str]):
        self._programs = programs
        self._cleanup = cleanup
        self._random = random.Random(1)
        self.folder = Path(cleanup.enter_context(tempfile.TemporaryDirectory()))
        self.recording = self.folder / "match.phx"
        ports = ["--listen", f"{LOOPBACK}:0", "--http", f"{LOOPBACK}:0", "--log-level", "error"]
        self._daemon = self._start(
            ["phalanxd", *arguments, *ports, "--record", str(self.recording)]
        )
        assert self._daemon.stdout is not None
        ready = json.loads(self._daemon.stdout.readline())
        self._tcp_port = int(ready["tcp"].split(":")[1])
        self._http_port = int(ready["http"].split(":")[1])

    def _start(self, words: list[str], stderr: int | None = None) -> Process:
        words = [str(self._programs / words[0]), *words[1:]]
        process = self._cleanup.enter_context(
            subprocess.Popen(words, stdout=subprocess.PIPE, stderr=stderr, text=True)
        )
        self._cleanup.callback(process.kill)
        return process

    def client(self, command: str, *flags: str) -> Process:
        """Starts `phalanx join` or `phalanx watch`."""
        address = f"{LOOPBACK}:{self._tcp_port}"
        return self._start(["phalanx", command, address, *flags], subprocess.DEVNULL)

    def nuisance(self, kind: int) -> socket.socket:
        """One connection that is idle, left half-way or full of garbage, by turns."""
        garbage = self._random.randbytes(4096)
        port, opening = [
            (self._tcp_port, b""),
            (self._tcp_port, (1000).to_bytes(4, "little") + garbage[:500]),
            (self._tcp_port, garbage),
            (self._tcp_port, (1000).to_bytes(4, "little") + garbage),
            (self._http_port, b""),
            (self._http_port, UPGRADE[:60]),
            (self._http_port, garbage),
            (self._http_port, UPGRADE),
        ][kind % 8]
        connection = socket.create_connection((LOOPBACK, port))
        with contextlib.suppress(OSError):
            connection.sendall(opening)
            if kind % 24 == 1:
                connection.shutdown(socket.SHUT_WR)
        return connection

    def get(self, path: str) -> str:
        """The body of a page, which must be there."""
        with contextlib.closing(http.client.HTTPConnection(LOOPBACK, self._http_port, 10)) as web:
            web.request("GET", path)
            response = web.getresponse()
            if response.status != 200:
                raise RuntimeError(f"{path} answered {response.status}")
            return response.read().decode()

    def metrics(self) -> dict[str, float]:
        """Each series by its name and labels."""
        rows = (line.rsplit(" ", 1) for line in self.get("/metrics").splitlines() if line[0] != "#")
        return {name: float(value) for name, value in rows}

    def memory_mib(self) -> float:
        """What the daemon has allocated and touched, in memory or in swap.

        Resident memory also counts its code, which the system may evict, and so hide a leak.
        """
        lines = Path(f"/proc/{self._daemon.pid}/status").read_text(encoding="utf-8").splitlines()
        own = (line for line in lines if line.startswith(("RssAnon:", "VmSwap:")))
        return sum(int(line.split()[1]) for line in own) / 1024

    def stop(self) -> dict[str, Any]:
        """Ends the match, and gives its `end` event."""
        self._daemon.terminate()
        out, _ = self._daemon.communicate()
        if self._daemon.returncode != 0:
            raise RuntimeError(f"the daemon exited with {self._daemon.returncode}")
        return dict(json.loads(out.splitlines()[-1]))


@contextlib.contextmanager
def running(programs: Path, *arguments: str) -> Iterator[Rig]:
    """A daemon with these arguments, which is gone afterward with all its clients."""
    with contextlib.ExitStack() as cleanup:
        yield Rig(programs, cleanup, list(arguments))
