#include "config/embedded_files.h"

#include <array>
#include <string>
#include <string_view>

namespace phalanx::config {
namespace {

struct EmbeddedFile {
  std::string_view path;
  std::string_view bytes;
};

constexpr auto kEmbeddedFiles = std::to_array<EmbeddedFile>({
#include <phalanx_config/embedded_files.inc>
});

}  // namespace

tl::expected<SourceFile, SourceError> read_embedded(const std::filesystem::path& path,
                                                    std::size_t /*max_bytes*/) {
  const std::string wanted = path.lexically_normal().generic_string();
  for (const EmbeddedFile& file : kEmbeddedFiles) {
    if (file.path == wanted) return SourceFile{wanted, std::string(file.bytes)};
  }
  return tl::unexpected(SourceError{"no such file is embedded"});
}

}  // namespace phalanx::config
