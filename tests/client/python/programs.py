"""Runs the real programs for a test. The working directory is the checkout's root."""

import contextlib
import json
import os
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any

BUILD = Path(os.environ.get("TEST_BUILD_FOLDER", "build")).resolve()
DUEL = "examples/python/duel.toml"
SKIRMISH = "config/scenarios/skirmish_1k.toml"
SLINGERS = "examples/python/slingers.toml"
PATIENCE_S = 240


def output_of(*command: str | Path, **options: Any) -> str:
    ran = subprocess.run(
        command, stdout=subprocess.PIPE, text=True, check=True, timeout=PATIENCE_S, **options
    )
    return str(ran.stdout)


def run_offline(*arguments: str | Path) -> Any:
    output = output_of(BUILD / "bin/phalanx", "run", *arguments, "--threads", "1", "--json")
    return json.loads(output.splitlines()[-1])


class Daemon:
    def __init__(self, process: subprocess.Popen[str]) -> None:
        assert process.stdout is not None
        self._events = process.stdout
        self.address: str = json.loads(self._events.readline())["tcp"]

    def end(self) -> Any:
        """Waits for its last line."""
        return json.loads(self._events.readlines()[-1])


@contextlib.contextmanager
def running_daemon(*arguments: str) -> Iterator[Daemon]:
    ports = ["--listen", "127.0.0.1:0", "--http", "127.0.0.1:0"]
    command = [str(BUILD / "bin/phalanxd"), *arguments, *ports, "--threads", "1"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield Daemon(process)
        finally:
            process.kill()
