#pragma once

#include <filesystem>
#include <tl/expected.hpp>
#include <vector>

#include "config/reader/document.h"
#include "sim/extension/extension.h"

namespace phalanx::config {

// The scripts that a scenario's `lua` names.
struct LuaFiles {
  // With one kind of line break and no byte order mark, so that a scenario compiles to the same
  // bytes on every checkout.
  std::vector<sim::ScriptFile> scripts;
  std::vector<std::filesystem::path> paths;
};

tl::expected<LuaFiles, LoadError> read_lua_files(Document& document, const FileSource& source);

// Runs the top level of a valid scenario's scripts, and checks that they or an extension declare
// each custom order that the scenario gives.
tl::expected<void, LoadError> check_lua(const sim::Scenario& scenario, const LuaFiles& files,
                                        const sim::Extensions& extensions, Document& document);

}  // namespace phalanx::config
