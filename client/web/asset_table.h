#pragma once

#include <span>

#include "client/web/assets.h"

namespace phalanx::web {

// Defined by the file that tools/bundle.js writes, or by without_viewer.cpp.
std::span<const Asset> asset_table();

}  // namespace phalanx::web
