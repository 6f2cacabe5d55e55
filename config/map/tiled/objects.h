#pragma once

#include <string_view>

#include "config/reader/document.h"
#include "sim/rules/map.h"

namespace phalanx::config::tiled {

class Map;

// Whether objects may be added under this key of a scenario's root.
bool holds_objects(std::string_view key);

// Adds each object that has one of our classes, as the table that TOML would have for it.
void add_objects(Map& map, const sim::Map& placement, Document& document);

}  // namespace phalanx::config::tiled
