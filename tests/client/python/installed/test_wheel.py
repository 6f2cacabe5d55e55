"""What pip has installed. Only `./dev check python` runs this folder, which needs PyPI."""

import importlib.metadata
import sys
import sysconfig
from pathlib import Path

import phalanx


def test_the_library_in_use_is_the_wheels_own() -> None:
    library = Path(phalanx.library_path())
    assert library.parent == Path(phalanx.__file__).with_name("bundled")
    assert library.is_relative_to(Path(sys.prefix).resolve())
    assert library.parent.with_name("py.typed").exists()


def test_the_wheel_names_its_platform_its_version_and_its_licence() -> None:
    wheel = importlib.metadata.distribution("phalanx")
    platform = sysconfig.get_platform().replace("-", "_")
    assert f"Tag: py3-none-{platform}" in (wheel.read_text("WHEEL") or "")
    assert wheel.version == phalanx.version()
    assert wheel.metadata["License-Expression"] == "MIT"
    assert wheel.read_text("licenses/LICENSE") == Path("LICENSE").read_text("utf-8")
