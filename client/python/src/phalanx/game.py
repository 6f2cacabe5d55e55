"""The state of play, as a frame's viewer may know it. docs/frames.md says what each part means."""

import enum
from dataclasses import dataclass
from typing import Literal

import numpy as np
import numpy.typing as npt

from . import _structs
from ._library import Handle
from ._records import Rows, name_of, record, row_type

ObjectiveState = Literal["open", "done", "failed", "unknown"]


class GameEventKind(enum.IntEnum):
    """The values of `kind` in a game's `events`."""

    ROUTED = 0
    RALLIED = 1
    BUILT = 2
    OBSTACLE_BUILT = 3
    RESEARCHED = 4


@dataclass(frozen=True)
class Objective:
    """One without a team is everyone's, and one whose total is 0 has no count."""

    name: str
    team: int | None
    text: str
    state: ObjectiveState
    progress: int
    total: int


class Game:
    """Its arrays' columns are the members of the structs in phalanx.h, such as phalanx_stock."""

    def __init__(self, frame: Handle) -> None:
        game = frame.get("frame_get_game", _structs.game)

        def rows(address: int | None, struct: str, count: int) -> Rows:
            return frame.view(address, row_type(struct), count)

        self.tick: int = game.tick
        self.stocks = rows(game.stocks, "stock", game.stock_count)
        self.upgrades = rows(game.upgrades, "upgrade_level", game.upgrade_count)
        self.queues = rows(game.queues, "queue_entry", game.queue_count)
        self.rally_points = rows(game.rally_points, "rally_point", game.rally_point_count)
        self.construction = rows(game.construction, "construction", game.construction_count)
        self.regiments = rows(game.regiments, "regiment_state", game.regiment_count)
        self.cooldowns = rows(game.cooldowns, "cooldown", game.cooldown_count)
        self.ammunition = rows(game.ammunition, "ammunition", game.ammunition_count)
        self.sighted = rows(game.sighted, "sighted_regiment", game.sighted_count)
        self.fields = rows(game.fields, "field_value", game.field_count)
        self.events = rows(game.events, "game_event", game.event_count)
        self.fallen: npt.NDArray[np.int32] = frame.view(game.fallen, np.int32, game.fallen_count)
        self.status_sets: npt.NDArray[np.uint64]
        self.status_sets = frame.view(game.status_sets, np.uint64, game.status_set_count)
        self.objectives = [
            record(
                Objective,
                it,
                team=None if it.team < 0 else it.team,
                state=name_of(it.state, ObjectiveState),
            )
            for it in game.objectives[: game.objective_count]
        ]
