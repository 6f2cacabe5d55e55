#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <tl/expected.hpp>

namespace phalanx::token {

inline constexpr std::size_t kMinSecretBytes = 32;
inline constexpr std::size_t kMaxSecretBytes = 4096;
inline constexpr const char* kSecretVariable = "PHALANX_SECRET";

// The key that a matchmaker and its daemons share. It can sign, but cannot be read or printed, and
// no error quotes it.
class Secret {
 public:
  // The key is the text itself, less any white space around it.
  static tl::expected<Secret, std::string> from_text(std::string_view text);

  // HMAC-SHA-256, as 32 bytes.
  std::string sign(std::string_view message) const;

 private:
  explicit Secret(std::string_view key) : key_(key) {}

  std::string key_;
};

// From the file if a path is given, or else from PHALANX_SECRET. Nothing if there is neither.
tl::expected<std::optional<Secret>, std::string> load_secret(const std::string& path);

}  // namespace phalanx::token
