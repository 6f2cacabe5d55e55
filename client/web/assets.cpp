#include "client/web/assets.h"

#include "client/web/asset_table.h"

namespace phalanx::web {

std::optional<Asset> find_asset(std::string_view target) {
  const std::string_view path = target.substr(0, target.find('?'));
  for (const Asset& asset : asset_table()) {
    if (asset.path == path) {
      return asset;
    }
  }
  return std::nullopt;
}

}  // namespace phalanx::web
