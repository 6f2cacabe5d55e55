#include "server/main/daemon_main.h"

#include "client/web/assets.h"
#include "server/host/daemon.h"

namespace phalanx::daemon_main {
namespace {

std::optional<host::StaticFile> find_viewer_file(std::string_view target) {
  const std::optional<web::Asset> asset = web::find_asset(target);
  if (!asset) return std::nullopt;
  return host::StaticFile{asset->content_type, asset->body, web::kContentSecurityPolicy};
}

}  // namespace

int run(int argc, const char* const* argv, const sim::Extensions& extensions) {
  return host::run(argc, argv, extensions, find_viewer_file);
}

}  // namespace phalanx::daemon_main
