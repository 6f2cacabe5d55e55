#pragma once

#include <functional>
#include <optional>
#include <string_view>

namespace phalanx::host {

// A file that the HTTP port serves to anyone. Its text lasts as long as the program.
struct StaticFile {
  std::string_view content_type;
  std::string_view body;
  std::string_view content_security_policy;
};

// The file at a request's target, which may have a query. It is called on the network's thread.
using FindStaticFile = std::function<std::optional<StaticFile>(std::string_view target)>;

}  // namespace phalanx::host
