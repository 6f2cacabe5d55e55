#include "client/capi/core/boundary.h"
#include "client/capi/simulation/saved_world.h"
#include "client/capi/simulation/worlds.h"

// The C functions that read any world.
namespace phalanx::capi {
namespace {

double cm_of(std::int32_t subcm) { return static_cast<double>(subcm) / sim::kSubcmPerCm; }

void describe_world(AnyWorld& world, phalanx_world_info& info) {
  const Scene& scene = world.scene();
  const sim::Scenario& scenario = scene.scenario();
  info.tick = raw(scene.tick());
  info.tick_rate_hz = scenario.tick_rate_hz;
  info.time_limit_ticks = scenario.time_limit_ticks;
  info.seed = scenario.seed;
  info.is_finished = scene.is_finished();
  info.is_frozen = dynamic_cast<FrozenWorld*>(&world) != nullptr;
  info.unit_count = count_of(scene.field("units", "uid").values);
  info.team_count = count_of(scenario.teams);
  info.type_count = count_of(scenario.types);
  info.field_count = count_of(scene.fields());
  info.name = scenario.name.c_str();
  info.winner = scene.winner().c_str();
  info.warnings = scene.context()->warnings.c_str();
}

void describe_team(const sim::Scenario& scenario, std::int32_t index, phalanx_team& out) {
  const sim::Team& team = scenario.teams[checked_index(index, scenario.teams.size(), "team")];
  out.alliance = raw(team.alliance);
  out.name = team.name.c_str();
  out.alliance_name = scenario.alliances[raw(team.alliance)].c_str();
}

void describe_type(const sim::Scenario& scenario, std::int32_t index, phalanx_unit_type& out) {
  const sim::UnitType& type = scenario.types[checked_index(index, scenario.types.size(), "type")];
  out.cost = type.cost;
  out.name = type.name.c_str();
  out.radius_cm = cm_of(type.radius_subcm);
  out.half_length_cm = cm_of(type.half_length_subcm);
  out.speed_cm_s = cm_of(type.speed_subcm_per_tick) * scenario.tick_rate_hz;
  out.health = static_cast<double>(type.health_milli) / sim::kMilli;
  out.sight_cm = cm_of(type.sight_subcm);
  if (!type.weapon) return;
  out.damage = static_cast<double>(type.weapon->damage_milli) / sim::kMilli;
  out.range_cm = cm_of(type.weapon->range_subcm);
  out.cooldown_s = static_cast<double>(type.weapon->cooldown_ticks) / scenario.tick_rate_hz;
}

void describe_field(const Field& field, phalanx_field& out) {
  out.count = count_of(field.values);
  out.table = field.table.c_str();
  out.name = field.name.c_str();
  out.values = field.values.data();
}

template <class Item>
std::int32_t index_named(const std::vector<Item>& items, const std::string& name,
                         const std::string& kind) {
  for (std::size_t index = 0; index < items.size() && !name.empty(); ++index) {
    if (items[index].name == name) return static_cast<std::int32_t>(index);
  }
  throw Failure(PHALANX_ERROR_NOT_FOUND, "the scenario has no " + kind + " '" + name + "'");
}

std::int32_t id_named(const sim::Scenario& scenario, std::int32_t kind, const std::string& name) {
  switch (checked_choice(kind, PHALANX_NAME_OBSTACLE, "kind")) {
    case PHALANX_NAME_TEAM:
      return index_named(scenario.teams, name, "team");
    case PHALANX_NAME_TYPE:
      return index_named(scenario.types, name, "type");
    case PHALANX_NAME_REGIMENT:
      return 1 + index_named(scenario.regiments, name, "regiment");
    default:
      return 1 + index_named(scenario.obstacles, name, "obstacle");
  }
}

}  // namespace

extern "C" {

PHALANX_API phalanx_error phalanx_world_get_info(phalanx_world* world, phalanx_world_info* info) {
  return guarded([&] {
    const Use<AnyWorld> used(world);
    describe_world(*used, struct_to_fill(info, "info"));
  });
}

PHALANX_API phalanx_error phalanx_world_get_hashes(phalanx_world* world, uint64_t* state_hash,
                                                   uint64_t* grid_hash) {
  return guarded([&] {
    uint64_t& state = cleared(state_hash, "state_hash");
    uint64_t& grid = cleared(grid_hash, "grid_hash");
    const sim::TickHashes hashes = Use<AnyWorld>(world)->hashes();
    state = hashes.state;
    grid = hashes.grid;
  });
}

PHALANX_API phalanx_error phalanx_world_get_units(phalanx_world* world, phalanx_units* units) {
  return guarded([&] {
    phalanx_units& out = struct_to_fill(units, "units");
    out = Use<AnyWorld>(world)->scene().units();
  });
}

PHALANX_API phalanx_error phalanx_world_get_events(phalanx_world* world,
                                                   const phalanx_event** events, uint32_t* count) {
  return guarded([&] {
    const phalanx_event*& first = cleared(events, "events");
    uint32_t& length = cleared(count, "count");
    const std::span<const phalanx_event> all = Use<AnyWorld>(world)->scene().events();
    first = all.data();
    length = count_of(all);
  });
}

PHALANX_API phalanx_error phalanx_world_get_team(phalanx_world* world, int32_t team,
                                                 phalanx_team* description) {
  return guarded([&] {
    const Use<AnyWorld> used(world);
    describe_team(used->scene().scenario(), team, struct_to_fill(description, "description"));
  });
}

PHALANX_API phalanx_error phalanx_world_get_type(phalanx_world* world, int32_t type,
                                                 phalanx_unit_type* description) {
  return guarded([&] {
    const Use<AnyWorld> used(world);
    describe_type(used->scene().scenario(), type, struct_to_fill(description, "description"));
  });
}

PHALANX_API phalanx_error phalanx_world_find_id(phalanx_world* world, int32_t kind,
                                                const char* name, int32_t* id) {
  return guarded([&] {
    int32_t& found = cleared(id, "id");
    const std::string wanted = &required(name, "name");
    found = id_named(Use<AnyWorld>(world)->scene().scenario(), kind, wanted);
  });
}

PHALANX_API phalanx_error phalanx_world_get_field(phalanx_world* world, uint32_t number,
                                                  phalanx_field* field) {
  return guarded([&] {
    const Use<AnyWorld> used(world);
    phalanx_field& out = struct_to_fill(field, "field");
    const std::span<const Field> fields = used->scene().fields();
    describe_field(fields[checked_index(number, fields.size(), "field")], out);
  });
}

PHALANX_API phalanx_error phalanx_world_find_field(phalanx_world* world, const char* table,
                                                   const char* name, phalanx_field* field) {
  return guarded([&] {
    const Use<AnyWorld> used(world);
    phalanx_field& out = struct_to_fill(field, "field");
    describe_field(used->scene().field(&required(table, "table"), &required(name, "name")), out);
  });
}

PHALANX_API phalanx_error phalanx_world_snapshot(phalanx_world* world, const void** bytes,
                                                 size_t* size) {
  return guarded([&] {
    const void*& first = cleared(bytes, "bytes");
    size_t& length = cleared(size, "size");
    const Use<AnyWorld> used(world);
    const std::span<const std::uint8_t> saved =
        used->hand_out(write_saved_world(used->scene().scenario(), used->scene().snapshot()));
    first = saved.data();
    length = saved.size();
  });
}

}  // extern "C"
}  // namespace phalanx::capi
