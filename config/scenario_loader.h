#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <tl/expected.hpp>
#include <vector>

#include "config/reader/diagnostic.h"
#include "config/reader/file_source.h"
#include "protocol/frames/presentation.h"
#include "sim/extension/extension.h"
#include "sim/rules/scenario.h"
#include "sim/rules/validate.h"

namespace phalanx::config {

struct LoadOptions {
  std::vector<std::string> overrides;  // each KEY=VALUE, as given to --set; later ones win
  sim::Extensions extensions;          // those whose keys a file may use
  // Further checks of a valid scenario, whose findings join the warnings with their lines.
  std::function<std::vector<sim::RuleError>(const sim::Scenario&)> review;
};

struct LoadedScenario {
  sim::Scenario scenario;  // has passed sim::validate
  frames::Presentation presentation;
  std::vector<Diagnostic> warnings;
  std::optional<std::string> note;  // that the file names no rules version, and a newer one exists
  std::vector<std::string> files;   // all that it was read from: includes, maps and scripts too
};

using LoadResult = tl::expected<LoadedScenario, LoadError>;

LoadResult load_scenario(const std::filesystem::path& file, const LoadOptions& options = {});

// The scenario and every file that it names come from `files`.
LoadResult load_from(const FileSource& files, const std::filesystem::path& file,
                     const LoadOptions& options = {});

// For text that is in no file. It cannot name one. Errors call it "scenario.toml".
LoadResult parse_scenario(std::string_view toml, const LoadOptions& options = {});

// The battle of about 10,000 units that is compiled into the library.
LoadResult load_embedded_scenario(const LoadOptions& options = {});

}  // namespace phalanx::config
