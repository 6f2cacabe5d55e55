#include "config/scenario_loader.h"

#include <algorithm>
#include <utility>

#include "config/embedded_files.h"
#include "config/lua_files.h"
#include "config/map/map_table.h"
#include "config/map/on_the_map.h"
#include "config/presentation_loader.h"
#include "config/reader/document.h"
#include "config/scenario/sections.h"
#include "config/scenario/type_inheritance.h"
#include "sim/rules/validate.h"

namespace phalanx::config {
namespace {

std::string default_scenario_name(const std::filesystem::path& file) {
  std::string name = file.stem().string();
  // Cutting or copying other bytes could leave a name that is not UTF-8.
  for (char& byte : name) {
    if (is_control_character(byte) || static_cast<unsigned char>(byte) > 0x7f) byte = '_';
  }
  return name.substr(0, sim::bounds::kMaxNameBytes);
}

std::string newer_rules_note(const std::filesystem::path& file) {
  const std::string newest = std::to_string(sim::kRulesVersion);
  return to_string(Diagnostic{{file.string()},
                              "",
                              "has no rules_version, so it plays by version 1; the newer version " +
                                  newest + " exists, and rules_version = " + newest +
                                  " selects it"});
}

sim::Scenario compile_scenario(const Value& root, const MapFiles& map_files,
                               const LuaFiles& lua_files, std::string default_name,
                               const sim::Extensions& extensions) {
  Draft draft;
  draft.scenario.name = std::move(default_name);
  draft.scenario.lua = lua_files.scripts;
  draft.has_morale_extension = std::ranges::any_of(
      extensions, [](const auto& extension) { return extension->manifest().name == "morale"; });
  read_match_rules(root, draft);
  read_layer_names(root, draft);
  read_names(root, draft);
  read_map(root, map_files, draft);
  read_game_rules(root, draft);
  read_unit_types(root, draft);
  fit_grid_to_bodies(root, draft);
  read_extensions(root, extensions, draft);
  read_teams(root, draft);
  read_areas(root, draft);
  read_obstacles(root, draft);
  read_terrain(root, draft);
  read_spawn_allowances(root, draft);
  read_regiments(root, draft);
  read_spawners(root, draft);
  read_script(root, draft);
  read_victory(root, draft);
  return std::move(draft.scenario);
}

}  // namespace

LoadResult load_from(const FileSource& files, const std::filesystem::path& file,
                     const LoadOptions& options) {
  LoadedScenario loaded;
  const FileSource source = [&](const std::filesystem::path& path, std::size_t max_bytes) {
    loaded.files.push_back(path.string());
    return files(path, max_bytes);
  };
  MapFiles map_files;
  auto document = load_with_map(file, options.overrides, source, map_files);
  if (!document) return tl::unexpected(document.error());

  if (auto extended = extend_types(document->tree()); !extended)
    return tl::unexpected(LoadError{{extended.error()}});
  const auto lua_files = read_lua_files(*document, source);
  if (!lua_files) return tl::unexpected(lua_files.error());

  const Value root = document->root();
  loaded.scenario = compile_scenario(root, map_files, *lua_files, default_scenario_name(file),
                                     options.extensions);
  if (!root["rules_version"].present()) loaded.note = newer_rules_note(file);
  loaded.presentation = read_presentation(root, loaded.scenario);

  auto warnings = document->finish();
  if (!warnings) return tl::unexpected(warnings.error());
  loaded.warnings = std::move(*warnings);

  const auto valid = sim::validate(loaded.scenario).and_then([&] {
    return check_armies_on_the_map(loaded.scenario);
  });
  if (!valid) {
    const auto& [key, cause] = valid.error();
    return tl::unexpected(LoadError{{{document->locate(key), key, cause}}});
  }
  const auto scripted = check_lua(loaded.scenario, *lua_files, options.extensions, *document);
  if (!scripted) return tl::unexpected(scripted.error());
  if (options.review) {
    for (const auto& [key, cause] : options.review(loaded.scenario))
      loaded.warnings.push_back({document->locate(key), key, cause});
  }
  return loaded;
}

LoadResult load_scenario(const std::filesystem::path& file, const LoadOptions& options) {
  return load_from(read_from_disk, file, options);
}

LoadResult parse_scenario(std::string_view toml, const LoadOptions& options) {
  const std::string name = "scenario.toml";
  const auto source = [&](const std::filesystem::path& path,
                          std::size_t /*max_bytes*/) -> tl::expected<SourceFile, SourceError> {
    if (path == name) return SourceFile{name, std::string(toml)};
    return tl::unexpected(SourceError{
        "only a scenario in a file can include another, or read a map's files or a script"});
  };
  return load_from(source, name, options);
}

LoadResult load_embedded_scenario(const LoadOptions& options) {
  return load_from(read_embedded, "battle_10k.toml", options);
}

}  // namespace phalanx::config
