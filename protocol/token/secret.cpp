#include "protocol/token/secret.h"

#include <sodium.h>

#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <system_error>

namespace phalanx::token {
namespace {

const unsigned char* as_unsigned(std::string_view text) {
  return reinterpret_cast<const unsigned char*>(text.data());
}

tl::expected<Secret, std::string> read_secret_file(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  std::string text(2 * kMaxSecretBytes, '\0');
  file.read(text.data(), static_cast<std::streamsize>(text.size()));
  if (!file.is_open() || file.bad()) {
    return tl::make_unexpected("cannot be read: " + std::generic_category().message(errno));
  }
  text.resize(static_cast<std::size_t>(file.gcount()));
  return Secret::from_text(text);
}

}  // namespace

tl::expected<Secret, std::string> Secret::from_text(std::string_view text) {
  constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";
  constexpr std::string_view kWhiteSpace = " \t\r\n";
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  text.remove_prefix(std::min(text.find_first_not_of(kWhiteSpace), text.size()));
  text = text.substr(0, text.find_last_not_of(kWhiteSpace) + 1);

  const std::string advice = "; `openssl rand -hex 32` makes a good one";
  if (text.size() < kMinSecretBytes || text.size() > kMaxSecretBytes) {
    return tl::make_unexpected("a secret has from " + std::to_string(kMinSecretBytes) + " to " +
                               std::to_string(kMaxSecretBytes) + " bytes" + advice);
  }
  // Raw bytes may start or end with white space, and a matchmaker would not take it off.
  for (const char c : text) {
    if (static_cast<unsigned char>(c) < 0x20) {
      return tl::make_unexpected("a secret is one line of UTF-8 text" + advice);
    }
  }
  if (sodium_init() < 0) return tl::make_unexpected("libsodium cannot start");
  return Secret(text);
}

std::string Secret::sign(std::string_view message) const {
  std::string signature(crypto_auth_hmacsha256_BYTES, '\0');
  crypto_auth_hmacsha256_state state;
  crypto_auth_hmacsha256_init(&state, as_unsigned(key_), key_.size());
  crypto_auth_hmacsha256_update(&state, as_unsigned(message), message.size());
  crypto_auth_hmacsha256_final(&state, reinterpret_cast<unsigned char*>(signature.data()));
  return signature;
}

// An empty variable is a secret that is too short: a slip in a template must not open the server.
tl::expected<std::optional<Secret>, std::string> load_secret(const std::string& path) {
  const char* const variable = std::getenv(kSecretVariable);
  if (path.empty() && variable == nullptr) return std::optional<Secret>{};
  auto secret = path.empty() ? Secret::from_text(variable) : read_secret_file(path);
  if (secret) return std::optional<Secret>(std::move(*secret));
  // The path is left out, in case the secret itself was given in its place.
  return tl::make_unexpected(std::string(path.empty() ? kSecretVariable : "--secret-file") + ": " +
                             secret.error());
}

}  // namespace phalanx::token
