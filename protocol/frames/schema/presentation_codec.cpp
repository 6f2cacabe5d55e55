#include <phalanx_schema/presentation_generated.h>

#include <algorithm>
#include <cmath>

#include "protocol/frames/presentation.h"
#include "protocol/frames/schema/structs.h"
#include "protocol/frames/schema/verified.h"

namespace phalanx::frames {
namespace {

// Above any name that a scenario file may give.
constexpr std::size_t kMaxLookNameBytes = 256;

template <class Scalar>
flatbuffers::Optional<Scalar> optional_to_wire(const std::optional<Scalar>& value) {
  return value ? flatbuffers::Optional<Scalar>(*value) : flatbuffers::nullopt;
}

template <class Scalar>
std::optional<Scalar> optional_from_wire(const flatbuffers::Optional<Scalar>& value) {
  return value ? std::optional<Scalar>(*value) : std::nullopt;
}

std::optional<Vec3> optional_from_wire(const schema::Vec3* value) {
  return value != nullptr ? std::optional(from_wire(*value)) : std::nullopt;
}

flatbuffers::Offset<schema::ModelLook> write_model(flatbuffers::FlatBufferBuilder& builder,
                                                   const ModelLook& model) {
  std::vector<flatbuffers::Offset<schema::ModelClip>> clips;
  for (std::size_t clip = 0; clip < model.clips.size(); ++clip) {
    if (const auto& chosen = model.clips[clip]) {
      clips.push_back(schema::CreateModelClipDirect(builder, static_cast<std::uint8_t>(clip),
                                                    chosen->animation.c_str(), chosen->from,
                                                    chosen->to));
    }
  }
  const auto file = builder.CreateString(portable_model_name(model.file));
  const auto clip_list = builder.CreateVector(clips);
  const auto hidden_parts = builder.CreateVectorOfStrings(model.hidden_parts);
  const auto team_parts = builder.CreateVectorOfStrings(model.team_parts);
  return schema::CreateModelLook(builder, file, clip_list, hidden_parts, team_parts);
}

auto write_look(flatbuffers::FlatBufferBuilder& builder, const std::string& name,
                const TypeLook& look) {
  std::vector<flatbuffers::Offset<schema::ClipLook>> clips;
  for (std::size_t clip = 0; clip < look.clips.size(); ++clip) {
    if (const auto& chosen = look.clips[clip]) {
      const schema::Clip value = to_wire(*chosen);
      clips.push_back(schema::CreateClipLook(builder, static_cast<std::uint8_t>(clip), &value));
    }
  }
  std::vector<flatbuffers::Offset<schema::RoleLook>> effects;
  for (std::size_t role = 0; role < look.effects.size(); ++role) {
    if (const auto& chosen = look.effects[role]) {
      effects.push_back(
          schema::CreateRoleLookDirect(builder, static_cast<std::uint8_t>(role), chosen->c_str()));
    }
  }
  const schema::Vec3 scale = to_wire(look.scale);
  const schema::Vec3 offset = to_wire(look.mesh_offset_cm.value_or(Vec3{}));
  const schema::Vec3 mesh_scale = to_wire(look.mesh_scale);
  return schema::CreateTypeLookDirect(
      builder, name.c_str(), look.mesh ? look.mesh->c_str() : nullptr,
      optional_to_wire(look.height_cm), &scale, look.mesh_offset_cm ? &offset : nullptr,
      look.mesh_yaw_deg, &mesh_scale, look.interpolate, optional_to_wire(look.interpolation_speed),
      optional_to_wire(look.prediction_s), optional_to_wire(look.snap_cm), look.popups, &clips,
      &effects,
      look.model ? write_model(builder, *look.model) : flatbuffers::Offset<schema::ModelLook>());
}

auto write_look(flatbuffers::FlatBufferBuilder& builder, const std::string& name,
                const EffectLook& look) {
  const schema::Vec3 offset = to_wire(look.offset_cm.value_or(Vec3{}));
  return schema::CreateEffectLookDirect(
      builder, name.c_str(), optional_to_wire(look.colour), optional_to_wire(look.radius_cm),
      look.offset_cm ? &offset : nullptr, optional_to_wire(look.duration_s),
      look.server_interpolated);
}

auto write_look(flatbuffers::FlatBufferBuilder& builder, const std::string& name, Colour colour) {
  return schema::CreateTeamLookDirect(builder, name.c_str(), colour);
}

auto write_look(flatbuffers::FlatBufferBuilder& builder, const std::string& name,
                const SceneryLook& look) {
  return schema::CreateSceneryLookDirect(builder, name.c_str(),
                                         look.style ? look.style->c_str() : nullptr,
                                         optional_to_wire(look.colour));
}

template <class Look>
auto write_looks(flatbuffers::FlatBufferBuilder& builder,
                 const std::map<std::string, Look>& looks) {
  std::vector<decltype(write_look(builder, "", Look{}))> offsets;
  offsets.reserve(looks.size());
  for (const auto& [name, look] : looks) offsets.push_back(write_look(builder, name, look));
  return offsets;
}

std::string read_look_name(const flatbuffers::String& name) {
  return {name.c_str(), std::min<std::size_t>(name.size(), kMaxLookNameBytes)};
}

std::string read_model_name(const flatbuffers::String& name) {
  return {name.c_str(), std::min<std::size_t>(name.size(), kMaxModelNameBytes)};
}

std::vector<std::string> read_model_parts(
    const flatbuffers::Vector<flatbuffers::Offset<flatbuffers::String>>& list) {
  std::vector<std::string> parts;
  for (const flatbuffers::String* part : list) {
    if (parts.size() < kMaxModelParts) parts.push_back(read_look_name(*part));
  }
  return parts;
}

ModelLook read_model(const schema::ModelLook& wire) {
  ModelLook model{.file = portable_model_name(read_model_name(*wire.file())),
                  .hidden_parts = read_model_parts(*wire.hidden_parts()),
                  .team_parts = read_model_parts(*wire.team_parts())};
  for (const schema::ModelClip* clip : *wire.clips()) {
    const bool is_a_part = clip->start() >= 0 && clip->start() <= clip->end() && clip->end() <= 1;
    if (clip->clip() < model.clips.size() && is_a_part) {
      model.clips[clip->clip()] = {read_look_name(*clip->animation()), clip->start(), clip->end()};
    }
  }
  return model;
}

TypeLook read_look(const schema::TypeLook& wire) {
  TypeLook look{.height_cm = optional_from_wire(wire.height_cm()),
                .scale = optional_from_wire(wire.scale()).value_or(kUnitScale),
                .mesh_offset_cm = optional_from_wire(wire.mesh_offset_cm()),
                .mesh_yaw_deg = wire.mesh_yaw_deg(),
                .mesh_scale = optional_from_wire(wire.mesh_scale()).value_or(kUnitScale),
                .interpolate = wire.interpolate(),
                .interpolation_speed = optional_from_wire(wire.interpolation_speed()),
                .prediction_s = optional_from_wire(wire.prediction_s()),
                .snap_cm = optional_from_wire(wire.snap_cm()),
                .popups = wire.popups()};
  if (wire.mesh() != nullptr) look.mesh = read_look_name(*wire.mesh());
  if (wire.model() != nullptr) look.model = read_model(*wire.model());
  // Clips and roles that a later version adds are passed over.
  for (const schema::ClipLook* clip : *wire.clips()) {
    if (clip->clip() < look.clips.size()) look.clips[clip->clip()] = from_wire(*clip->value());
  }
  for (const schema::RoleLook* role : *wire.effects()) {
    if (role->role() < look.effects.size()) {
      look.effects[role->role()] = read_look_name(*role->effect());
    }
  }
  return look;
}

EffectLook read_look(const schema::EffectLook& wire) {
  return {.colour = optional_from_wire(wire.colour()),
          .radius_cm = optional_from_wire(wire.radius_cm()),
          .offset_cm = optional_from_wire(wire.offset_cm()),
          .duration_s = optional_from_wire(wire.duration_s()),
          .server_interpolated = wire.server_interpolated()};
}

SceneryLooks read_looks(const flatbuffers::Vector<flatbuffers::Offset<schema::SceneryLook>>* list) {
  SceneryLooks looks;
  if (list == nullptr) return looks;
  for (const schema::SceneryLook* wire : *list) {
    SceneryLook& look = looks[read_look_name(*wire->name())];
    if (wire->style() != nullptr) look.style = read_look_name(*wire->style());
    look.colour = optional_from_wire(wire->colour());
  }
  return looks;
}

// The numbers that the server turns into integers. The others only pass through it.
bool is_within_limits(const Presentation& presentation) {
  for (const auto& [name, look] : presentation.types) {
    const bool within = std::abs(look.height_cm.value_or(0)) <= kMaxLookCm &&
                        std::abs(look.mesh_offset_cm.value_or(Vec3{}).z) <= kMaxLookCm &&
                        std::abs(look.scale.z) <= kMaxLookScale;
    if (!within) return false;
  }
  return std::abs(presentation.idle_batch_s) <= kMaxIdleBatchS &&
         presentation.lod_distances_cm.size() <= kMaxLodDistances;
}

}  // namespace

std::string portable_model_name(std::string file) {
  std::replace(file.begin(), file.end(), '\\', '/');
  const bool leaves = file.starts_with('/') || file.find(':') != std::string::npos ||
                      ("/" + file).find("/../") != std::string::npos;
  return leaves ? file.substr(file.find_last_of("/:") + 1) : file;
}

std::vector<std::uint8_t> write_presentation(const Presentation& presentation) {
  flatbuffers::FlatBufferBuilder builder;
  const auto teams = write_looks(builder, presentation.team_colours);
  const auto types = write_looks(builder, presentation.types);
  const auto effects = write_looks(builder, presentation.effects);
  const auto obstacles = write_looks(builder, presentation.obstacles);
  const auto terrain = write_looks(builder, presentation.terrain);
  const auto grounds = write_looks(builder, presentation.grounds);
  // Lists that are left out keep a recording's bytes as they were before there were such looks.
  const auto unless_empty = [](const auto& list) { return list.empty() ? nullptr : &list; };
  builder.Finish(schema::CreatePresentationDirect(
      builder, presentation.fog_of_war, presentation.idle_batch_s, &presentation.lod_distances_cm,
      &teams, &types, &effects, unless_empty(obstacles), unless_empty(terrain),
      unless_empty(grounds)));
  return {builder.GetBufferPointer(), builder.GetBufferPointer() + builder.GetSize()};
}

tl::expected<Presentation, std::string> read_presentation(std::span<const std::uint8_t> bytes) {
  if (bytes.empty()) return Presentation{};
  std::vector<std::uint8_t> aligned;
  const auto* wire = verified_root<schema::Presentation>(bytes, aligned);
  if (wire == nullptr) return tl::unexpected<std::string>("the presentation is damaged");

  Presentation presentation{
      .fog_of_war = wire->fog_of_war(),
      .idle_batch_s = wire->idle_batch_s(),
      .lod_distances_cm = {wire->lod_distances_cm()->begin(), wire->lod_distances_cm()->end()},
      .obstacles = read_looks(wire->obstacles()),
      .terrain = read_looks(wire->terrain()),
      .grounds = read_looks(wire->grounds())};
  for (const schema::TeamLook* team : *wire->teams()) {
    presentation.team_colours[read_look_name(*team->name())] = team->colour();
  }
  for (const schema::TypeLook* type : *wire->types()) {
    presentation.types[read_look_name(*type->name())] = read_look(*type);
  }
  for (const schema::EffectLook* effect : *wire->effects()) {
    presentation.effects[read_look_name(*effect->name())] = read_look(*effect);
  }
  if (!is_within_limits(presentation)) {
    return tl::unexpected<std::string>("the presentation has a number out of bounds");
  }
  return presentation;
}

}  // namespace phalanx::frames
