#include <array>

#include "client/web/asset_table.h"

namespace phalanx::web {

std::span<const Asset> asset_table() {
  static constexpr std::array kAssets{
      Asset{"/", "text/plain; charset=utf-8",
            "This daemon was built without the browser viewer.\n"
            "Build it again with -DPHALANX_BUILD_VIEWER=ON, which needs Node.js and npm.\n"}};
  return kAssets;
}

}  // namespace phalanx::web
