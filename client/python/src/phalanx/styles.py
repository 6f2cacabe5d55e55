"""What is the same in every frame of a match. Colours are 0xAABBGGRR."""

from dataclasses import dataclass
from typing import Any

from ._library import decode
from ._records import record


@dataclass(frozen=True)
class Area:
    min_x_cm: float
    min_y_cm: float
    max_x_cm: float
    max_y_cm: float


@dataclass(frozen=True)
class Footprint:
    x_cm: float
    y_cm: float
    half_x_cm: float
    half_y_cm: float
    angle_rad: float
    is_circle: bool


@dataclass(frozen=True)
class TeamStyle:
    name: str
    alliance: int
    colour: int


@dataclass(frozen=True)
class AgentStyle:
    name: str
    mesh: str
    radius_cm: float
    half_length_cm: float
    height_cm: float
    corpse_ticks: int


@dataclass(frozen=True)
class EffectStyle:
    name: str
    colour: int
    duration_s: float
    weapon: str = ""


@dataclass(frozen=True)
class PopupStyle:
    name: str
    colour: int
    scale: float


@dataclass(frozen=True)
class TerrainPatch:
    name: str
    footprint: Footprint
    cost: float


@dataclass(frozen=True)
class Setup:
    name: str
    tick_rate_hz: int
    field: Area
    team: int | None
    has_fog: bool
    delay_s: float
    grid_cell_cm: int
    teams: list[TeamStyle]
    agent_styles: list[AgentStyle]
    effect_styles: list[EffectStyle]
    popup_styles: list[PopupStyle]
    terrain: list[TerrainPatch]
    regiment_names: list[str]


def setup_of(struct: Any) -> Setup:
    def records(kind: type, items: Any, count: int) -> list[Any]:
        return [record(kind, items[index]) for index in range(count)]

    return record(
        Setup,
        struct,
        team=None if struct.team < 0 else struct.team,
        teams=records(TeamStyle, struct.teams, struct.team_count),
        agent_styles=records(AgentStyle, struct.agent_styles, struct.agent_style_count),
        effect_styles=records(EffectStyle, struct.effect_styles, struct.effect_style_count),
        popup_styles=records(PopupStyle, struct.popup_styles, struct.popup_style_count),
        terrain=records(TerrainPatch, struct.terrain, struct.terrain_count),
        regiment_names=[
            decode(struct.regiment_names[i]) for i in range(struct.regiment_name_count)
        ],
    )
