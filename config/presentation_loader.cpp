#include "config/presentation_loader.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "config/reader/suggestion.h"
#include "config/scenario/quantities.h"

namespace phalanx::config {
namespace {

constexpr double kMaxLookCm = frames::kMaxLookCm;
constexpr double kMaxLookScale = frames::kMaxLookScale;
constexpr std::size_t kMaxEffectLooks = 1'024;
constexpr std::size_t kMaxGltfNameBytes = 256;

std::optional<float> read_float(const Value& value, double min, double max) {
  const auto number = value.number(min, max);
  return number ? std::optional(static_cast<float>(*number)) : std::nullopt;
}

std::optional<frames::Vec3> read_triple(const Value& value, double min, double max) {
  if (!value.present()) return std::nullopt;
  const std::vector<Value> parts = value.tuple(3);
  return frames::Vec3{read_float(parts[0], min, max).value_or(0),
                      read_float(parts[1], min, max).value_or(0),
                      read_float(parts[2], min, max).value_or(0)};
}

std::optional<frames::Vec3> read_offset(const Value& value) {
  return read_triple(value, -kMaxLookCm, kMaxLookCm);
}

// One number, or one for each axis.
frames::Vec3 read_scale(const Value& value) {
  if (value.is_array()) return read_triple(value, 0, kMaxLookScale).value_or(frames::kUnitScale);
  const float scale = read_float(value, 0, kMaxLookScale).value_or(1);
  return {scale, scale, scale};
}

std::optional<frames::Colour> read_colour(const Value& value) {
  const auto text = value.text(sim::bounds::kMaxNameBytes);
  if (!text) return std::nullopt;
  std::uint32_t rgb = 0;
  const char* end = text->data() + text->size();
  if (text->size() != 7 || text->front() != '#' ||
      std::from_chars(text->data() + 1, end, rgb, 16).ptr != end) {
    value.fail(quoted_text(*text) + " is not a colour such as \"#d9412f\"");
    return std::nullopt;
  }
  return frames::colour_from_rgb(rgb);
}

// A clip that is only an animation's name, or gives no timing, keeps the default one.
std::optional<frames::Clip> read_clip(const Value& table, std::size_t clip) {
  if (!table.present() || table.is_text()) return std::nullopt;
  constexpr std::int64_t kMaxHalfWord = 0xffff;
  constexpr std::int64_t kDefaultFps = 30;
  constexpr double kShortestS = 0.02;
  constexpr double kLongestS = 60;
  const Value range =
      table["frames"].required_if(!table["animation"].present() && !table["duration_s"].present());
  const std::vector<Value> ends = range.tuple(2);
  const auto first_by_default = static_cast<std::int64_t>(clip * frames::kDefaultClipFrames);
  const std::int64_t start =
      ends[0].integer(0, kMaxHalfWord).value_or(range.present() ? 0 : first_by_default);
  const std::int64_t end = ends[1]
                               .integer(0, kMaxHalfWord)
                               .value_or(start + std::int64_t{frames::kDefaultClipFrames} - 1);
  if (end < start) range.fail("the last frame comes before the first");

  // FPS x 16 travels in 16 bits.
  auto fps_x16 = table["fps"].scaled(16, 1, 1, kMaxHalfWord);
  if (const auto duration_s = table["duration_s"].number(kShortestS, kLongestS)) {
    if (fps_x16) table["duration_s"].fail("give either this or fps");
    const double wanted = 16 * static_cast<double>(end - start + 1) / *duration_s;
    fps_x16 = std::clamp<std::int64_t>(std::llround(wanted), 1, kMaxHalfWord);
  }
  const auto loop = table["loop"].boolean();
  if (!range.present() && !fps_x16) {
    if (loop) table["loop"].fail("needs duration_s, fps or frames beside it");
    return std::nullopt;
  }
  return frames::Clip{.start_frame = static_cast<std::uint16_t>(start),
                      .end_frame = static_cast<std::uint16_t>(end),
                      .fps_x16 = static_cast<std::uint16_t>(fps_x16.value_or(kDefaultFps * 16)),
                      .loop = loop.value_or(frames::loops_by_default(clip))};
}

std::optional<frames::ModelClip> read_model_clip(const Value& clip) {
  const auto animation = (clip.is_text() ? clip : clip["animation"]).text(kMaxGltfNameBytes);
  if (!animation) return std::nullopt;
  if (clip.is_text()) return frames::ModelClip{*animation};
  const std::vector<Value> ends = clip["part"].tuple(2);
  const float from = read_float(ends[0], 0, 1).value_or(0);
  const float to = read_float(ends[1], 0, 1).value_or(1);
  if (to < from) clip["part"].fail("its end comes before its start");
  return frames::ModelClip{*animation, from, to};
}

std::vector<std::string> read_model_parts(const Value& list) {
  if (list.is_text()) return {list.text(kMaxGltfNameBytes).value_or("")};
  std::vector<std::string> parts;
  for (const Value& item : list.items(frames::kMaxModelParts)) {
    parts.push_back(item.text(kMaxGltfNameBytes).value_or(""));
  }
  return parts;
}

// The file is not opened here, since most who load a scenario never draw it. An empty name takes
// back the model of an included file.
std::optional<frames::ModelLook> read_model_look(const Value& table) {
  frames::ModelLook model{.hidden_parts = read_model_parts(table["hidden_parts"]),
                          .team_parts = read_model_parts(table["team_parts"])};
  bool names_a_piece = !model.hidden_parts.empty() || !model.team_parts.empty();
  for (std::size_t clip = 0; clip < model.clips.size(); ++clip) {
    model.clips[clip] = read_model_clip(table["clips"][frames::kClipNames[clip]]);
    names_a_piece = names_a_piece || model.clips[clip].has_value();
  }
  const Value name = table["model"].required_if(names_a_piece);
  model.file = name.text(frames::kMaxModelNameBytes).value_or("");
  if (model.file.empty()) return std::nullopt;
  const std::u8string folder = name.folder().generic_u8string();
  model.folder.emplace(folder.begin(), folder.end());
  return model;
}

frames::TypeLook read_type_look(const Value& table) {
  frames::TypeLook look{.mesh = table["mesh"].text(sim::bounds::kMaxNameBytes),
                        .height_cm = read_float(table["height_cm"], 0, kMaxLookCm),
                        .scale = read_scale(table["scale"]),
                        .mesh_offset_cm = read_offset(table["mesh_offset_cm"]),
                        .mesh_yaw_deg = read_float(table["mesh_yaw_deg"], -360, 360).value_or(0),
                        .mesh_scale = read_scale(table["mesh_scale"]),
                        .interpolate = table["interpolate"].boolean().value_or(true),
                        .interpolation_speed = read_float(table["interpolation_speed"], 0, 1'000),
                        .prediction_s = read_float(table["prediction_s"], 0, 10),
                        .snap_cm = read_float(table["snap_cm"], 0, kMaxLookCm),
                        .popups = table["popups"].boolean().value_or(true),
                        .model = read_model_look(table)};
  for (std::size_t clip = 0; clip < look.clips.size(); ++clip) {
    look.clips[clip] = read_clip(table["clips"][frames::kClipNames[clip]], clip);
  }
  for (std::size_t role = 0; role < look.effects.size(); ++role) {
    look.effects[role] =
        table["effects"][frames::kEffectRoleNames[role]].text(sim::bounds::kMaxNameBytes);
  }
  return look;
}

frames::EffectLook read_effect_look(const Value& table) {
  return {.colour = read_colour(table["colour"]),
          .radius_cm = read_float(table["radius_cm"], 0, kMaxLookCm),
          .offset_cm = read_offset(table["offset_cm"]),
          .duration_s = read_float(table["duration_s"], 0, 600),
          .server_interpolated = table["server_interpolated"].boolean().value_or(false)};
}

// Of the obstacles, terrain patches or grounds that the table names.
template <class Named>
frames::SceneryLooks read_scenery_looks(const Value& table, const std::vector<Named>& things) {
  frames::SceneryLooks looks;
  table.expect_table();
  for (const Named& thing : things) {
    if (thing.name.empty()) continue;
    if (const Value look = table[thing.name]; look.present()) {
      looks[thing.name] = {look["style"].text(sim::bounds::kMaxNameBytes),
                           read_colour(look["colour"])};
    }
  }
  return looks;
}

std::vector<float> read_lod_distances(const Value& list) {
  std::vector<float> distances_cm;
  for (const Value& item : list.items(frames::kMaxLodDistances)) {
    distances_cm.push_back(read_float(item, 0, 100 * kMaxLookCm).value_or(0));
  }
  if (!std::ranges::is_sorted(distances_cm)) list.fail("the distances must rise");
  return distances_cm;
}

// A name that nothing uses is most likely a slip, but a shared file may well hold spares.
void warn_of_unused_effects(const std::vector<Value>& entries,
                            const frames::Presentation& presentation,
                            const sim::Scenario& scenario) {
  std::vector<std::string> used(frames::kDefaultEffectNames.begin(),
                                frames::kDefaultEffectNames.end());
  for (const auto& [type, look] : presentation.types) {
    for (const auto& name : look.effects) {
      if (name && !name->empty()) used.push_back(*name);
    }
  }
  for (const sim::Ability& ability : scenario.abilities) used.push_back(ability.name);
  for (const sim::UnitType& type : scenario.types) {
    for (std::int32_t weapon = 0; weapon < type.weapon_count(); ++weapon) {
      if (!type.weapon_at(weapon).name.empty()) used.push_back(type.weapon_at(weapon).name);
    }
  }
  for (const Value& entry : entries) {
    if (std::ranges::find(used, entry.key()) == used.end()) {
      entry.warn("no type shows this effect" + suggestion_for(entry.key(), used));
    }
  }
}

}  // namespace

frames::Presentation read_presentation(const Value& root, const sim::Scenario& scenario) {
  const Value table = root["presentation"];
  frames::Presentation presentation;
  presentation.fog_of_war = table["fog_of_war"].boolean().value_or(presentation.fog_of_war);
  presentation.idle_batch_s =
      read_float(table["idle_batch_s"], -frames::kMaxIdleBatchS, frames::kMaxIdleBatchS)
          .value_or(presentation.idle_batch_s);
  if (const Value list = table["lod_distances_cm"]; list.present()) {
    presentation.lod_distances_cm = read_lod_distances(list);
  }
  for (const sim::Team& team : scenario.teams) {
    for (const Value& owner : {table["teams"][team.name], root["seats"][team.name]}) {
      if (const auto colour = read_colour(owner["colour"]))
        presentation.team_colours[team.name] = *colour;
    }
  }
  for (const sim::UnitType& type : scenario.types) {
    if (const Value look = table["types"][type.name]; look.present()) {
      presentation.types[type.name] = read_type_look(look);
    }
  }
  presentation.obstacles = read_scenery_looks(table["obstacles"], scenario.obstacles);
  presentation.terrain = read_scenery_looks(table["terrain"], scenario.terrain);
  presentation.grounds = read_scenery_looks(
      table["grounds"], scenario.map ? scenario.map->grounds : std::vector<sim::Ground>{});
  const std::vector<Value> effects = table["effects"].entries(kMaxEffectLooks);
  for (const Value& effect : effects) {
    presentation.effects[read_entry_name(effect)] = read_effect_look(effect);
  }
  warn_of_unused_effects(effects, presentation, scenario);
  return presentation;
}

}  // namespace phalanx::config
