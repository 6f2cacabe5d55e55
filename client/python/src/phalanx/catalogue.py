"""The rules that a player's interface needs. docs/frames.md says what each member means.

Types, resources, statuses, abilities and upgrades are numbered by their places in its lists. A
price, a bounty or an income maps the names of resources to amounts, and leaves out those of 0.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal

from ._library import decode
from ._records import name_of, record
from .styles import Area, Footprint

Affects = Literal["enemies", "friends", "all", "unknown"]
AbilityTarget = Literal["caster", "unit", "place", "unknown"]
FieldScope = Literal["unit", "regiment", "team", "match", "unknown"]
Amounts = dict[str, float]


@dataclass(frozen=True)
class WeaponInfo:
    """A weapon, or what an ability does."""

    name: str
    damage: float
    heal: float
    damage_type: str
    range_cm: float
    min_range_cm: float
    arc_rad: float
    area_radius_cm: float
    cooldown_s: float
    ammunition: int
    is_missile: bool
    affects: Affects
    statuses: list[int]


@dataclass(frozen=True)
class AuraInfo:
    status: int
    radius_cm: float
    affects: Affects


@dataclass(frozen=True)
class TypeInfo:
    """`price` is of one unit, and one place in a queue makes `squad_size` of them."""

    name: str
    is_building: bool
    radius_cm: float
    half_length_cm: float
    health: float
    speed_cm_s: float
    sight_cm: float
    armour: dict[str, float]
    shield: float
    morale: float
    cost: int
    price: Amounts
    bounty: Amounts
    income_per_s: Amounts
    build_s: float
    squad_size: int
    weapons: list[WeaponInfo]
    auras: list[AuraInfo]
    abilities: list[int]
    trains: list[int]
    researches: list[int]


@dataclass(frozen=True)
class ResourceInfo:
    name: str
    max: float


@dataclass(frozen=True)
class StatusInfo:
    name: str
    duration_s: float
    max_stacks: int
    speed_factor: float
    damage_factor: float
    attack_rate_factor: float
    range_factor: float
    damage_taken_factor: float
    health_per_s: float
    morale: float
    income_per_s: Amounts


@dataclass(frozen=True)
class AbilityInfo:
    name: str
    target: AbilityTarget
    effect: WeaponInfo
    price: Amounts
    is_automatic: bool
    is_cast_together: bool
    summon: int | None
    summon_count: int


@dataclass(frozen=True)
class UpgradeInfo:
    name: str
    status: int
    max_level: int
    price: Amounts
    build_s: float


@dataclass(frozen=True)
class PlaceableInfo:
    """An obstacle that some team may place a copy of."""

    obstacle: int
    name: str
    footprint: Footprint
    height_cm: float
    health: float
    cost: int
    price: Amounts
    build_s: float


@dataclass(frozen=True)
class Allowance:
    """What a team may spawn and place, and where."""

    types: list[int]
    obstacles: list[int]
    area: Area
    budget: int


@dataclass(frozen=True)
class NamedArea:
    name: str
    area: Area


@dataclass(frozen=True)
class FieldInfo:
    name: str
    scope: FieldScope
    is_public: bool


@dataclass(frozen=True)
class Catalogue:
    """Its `rules_version` is 0, and its lists are empty, if the stream has no catalogue."""

    rules_version: int
    time_limit_ticks: int
    alliances: list[str]
    damage_types: list[str]
    types: list[TypeInfo]
    resources: list[ResourceInfo]
    statuses: list[StatusInfo]
    abilities: list[AbilityInfo]
    upgrades: list[UpgradeInfo]
    placeables: list[PlaceableInfo]
    allowances: list[Allowance]
    areas: list[NamedArea]
    custom_orders: list[str]
    fields: list[FieldInfo]


def _by_name(names: Iterable[str], numbers: Any) -> dict[str, float]:
    return {name: numbers[index] for index, name in enumerate(names) if numbers[index] != 0}


def catalogue_of(struct: Any) -> Catalogue:
    damage_types = [decode(name) for name in struct.damage_types[: struct.damage_type_count]]
    resources = [record(ResourceInfo, it) for it in struct.resources[: struct.resource_count]]

    def amounts(numbers: Any) -> Amounts:
        return _by_name((resource.name for resource in resources), numbers)

    def weapon_of(it: Any) -> WeaponInfo:
        return record(
            WeaponInfo,
            it,
            damage_type=damage_types[it.damage_type],
            affects=name_of(it.affects, Affects),
            statuses=it.statuses[: it.status_count],
        )

    def type_of(it: Any) -> TypeInfo:
        return record(
            TypeInfo,
            it,
            armour=_by_name(damage_types, it.armour),
            price=amounts(it.price),
            bounty=amounts(it.bounty),
            income_per_s=amounts(it.income_per_s),
            weapons=[weapon_of(weapon) for weapon in it.weapons[: it.weapon_count]],
            auras=[
                record(AuraInfo, aura, affects=name_of(aura.affects, Affects))
                for aura in it.auras[: it.aura_count]
            ],
            abilities=it.abilities[: it.ability_count],
            trains=it.trains[: it.train_count],
            researches=it.researches[: it.research_count],
        )

    def ability_of(it: Any) -> AbilityInfo:
        return record(
            AbilityInfo,
            it,
            target=name_of(it.target, AbilityTarget),
            effect=weapon_of(it.effect),
            price=amounts(it.price),
            summon=None if it.summon < 0 else it.summon,
        )

    def allowance_of(it: Any) -> Allowance:
        return record(
            Allowance,
            it,
            types=it.types[: it.type_count],
            obstacles=it.obstacles[: it.obstacle_count],
        )

    return record(
        Catalogue,
        struct,
        alliances=[decode(name) for name in struct.alliances[: struct.alliance_count]],
        damage_types=damage_types,
        types=[type_of(it) for it in struct.types[: struct.type_count]],
        resources=resources,
        statuses=[
            record(StatusInfo, it, income_per_s=amounts(it.income_per_s))
            for it in struct.statuses[: struct.status_count]
        ],
        abilities=[ability_of(it) for it in struct.abilities[: struct.ability_count]],
        upgrades=[
            record(UpgradeInfo, it, price=amounts(it.price))
            for it in struct.upgrades[: struct.upgrade_count]
        ],
        placeables=[
            record(PlaceableInfo, it, price=amounts(it.price))
            for it in struct.placeables[: struct.placeable_count]
        ],
        allowances=[allowance_of(it) for it in struct.allowances[: struct.allowance_count]],
        areas=[record(NamedArea, it) for it in struct.areas[: struct.area_count]],
        custom_orders=[decode(name) for name in struct.custom_orders[: struct.custom_order_count]],
        fields=[
            record(FieldInfo, it, scope=name_of(it.scope, FieldScope))
            for it in struct.fields[: struct.field_count]
        ],
    )
