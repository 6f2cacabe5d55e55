#pragma once

#include <pugixml.hpp>
#include <string_view>

#include "config/map/raster.h"

namespace phalanx::config::tiled {

// Builds the elements that Tiled would have written as XML, so that one reader serves both forms.
OrCause<void> parse_json_form(std::string_view text, pugi::xml_document& document);

}  // namespace phalanx::config::tiled
