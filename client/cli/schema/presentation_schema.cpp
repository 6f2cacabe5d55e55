#include "client/cli/schema/schema_parts.h"
#include "protocol/frames/presentation.h"

namespace phalanx::cli::schema {
namespace {

Json look_length() { return number_within(0, frames::kMaxLookCm); }

Json look_offset() { return tuple_of(number_within(-frames::kMaxLookCm, frames::kMaxLookCm), 3); }

Json look_scale() {
  const Json factor = number_within(0, frames::kMaxLookScale);
  return described(either(factor, tuple_of(factor, 3)), "One factor, or one for each axis.");
}

template <class Names>
Json table_with_each(const Names& names, const Json& value) {
  Json properties;
  for (const std::string_view name : names) properties[std::string(name)] = value;
  return table_of(properties);
}

// A table, or just the name of a model's animation.
Json clip_schema() {
  Json clip = table_of({{"frames", tuple_of(number_within(0, 0xffff, "integer"), 2)},
                        {"fps", number_within(0, 4'096)},
                        {"loop", of_type("boolean")},
                        {"animation", of_type("string")},
                        {"part", tuple_of(number_within(0, 1), 2)},
                        {"duration_s", number_within(0.02, 60)}});
  clip["type"] = Json::array({"object", "string"});
  return clip;
}

Json type_look_schema() {
  return table_of({{"mesh", of_type("string")},
                   {"model", described(of_type("string"), "A glTF file.")},
                   {"hidden_parts", one_or_list_of(of_type("string"))},
                   {"team_parts", one_or_list_of(of_type("string"))},
                   {"height_cm", look_length()},
                   {"scale", look_scale()},
                   {"mesh_offset_cm", look_offset()},
                   {"mesh_yaw_deg", number_within(-360, 360)},
                   {"mesh_scale", look_scale()},
                   {"interpolate", of_type("boolean")},
                   {"interpolation_speed", number_within(0, 1'000)},
                   {"prediction_s", number_within(0, 10)},
                   {"snap_cm", look_length()},
                   {"popups", of_type("boolean")},
                   {"clips", table_with_each(frames::kClipNames, clip_schema())},
                   {"effects", table_with_each(frames::kEffectRoleNames, of_type("string"))}});
}

}  // namespace

Json presentation_schema() {
  const Json scenery = entries_of(table_of({{"style", of_type("string")}, {"colour", a_colour()}}));
  return table_of({{"fog_of_war", of_type("boolean")},
                   {"idle_batch_s", number_within(-frames::kMaxIdleBatchS, frames::kMaxIdleBatchS)},
                   {"lod_distances_cm", list_of(number_within(0, 100 * frames::kMaxLookCm))},
                   {"teams", entries_of(table_of({{"colour", a_colour()}}))},
                   {"types", entries_of(type_look_schema())},
                   {"effects", entries_of(table_of({{"colour", a_colour()},
                                                    {"radius_cm", look_length()},
                                                    {"offset_cm", look_offset()},
                                                    {"duration_s", number_within(0, 600)},
                                                    {"server_interpolated", of_type("boolean")}}))},
                   {"obstacles", scenery},
                   {"terrain", scenery},
                   {"grounds", scenery}});
}

}  // namespace phalanx::cli::schema
