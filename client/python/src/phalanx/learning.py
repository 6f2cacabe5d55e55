"""The way into the PettingZoo environment, which is imported only when it is wanted."""

import os
from typing import TYPE_CHECKING, Any

from .world import World

if TYPE_CHECKING:
    from ._parallel_env import BattleEnv


def parallel_env(path: str | os.PathLike[str] | World, **options: Any) -> "BattleEnv":
    """A PettingZoo parallel environment of any scenario, with an agent for each unit.

    It takes the options of `Batch`, and `max_cycles`, `reward`: see docs/learning.md.
    """
    try:
        from ._parallel_env import BattleEnv  # pylint: disable=import-outside-toplevel
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f"parallel_env needs PettingZoo, and {error.name} is missing: pip install pettingzoo",
            name=error.name,
        ) from None
    return BattleEnv(path, **options)
