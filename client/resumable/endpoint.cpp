#include "client/resumable/endpoint.h"

#include <filesystem>
#include <fstream>
#include <string_view>

#include "client/tls/tls.h"

namespace phalanx::client {

tl::expected<Endpoint, std::string> parse_endpoint(const std::string& text,
                                                   std::string authorities_pem) {
  constexpr std::string_view kTlsScheme = "tls://";
  const bool uses_tls = text.starts_with(kTlsScheme);
  auto address = wire::parse_address(text.substr(uses_tls ? kTlsScheme.size() : 0));
  if (!address) return tl::make_unexpected(address.error());
  if (!authorities_pem.empty()) {
    if (!uses_tls) {
      return tl::make_unexpected("certificate authorities need an address with TLS: tls://" + text);
    }
    if (!holds_certificates(authorities_pem)) {
      return tl::make_unexpected("the authorities cannot be read as PEM certificates");
    }
  }
  return Endpoint{std::move(*address), uses_tls, std::move(authorities_pem)};
}

tl::expected<std::string, std::string> read_authorities(const std::string& path) {
  std::ifstream file(std::filesystem::path(std::u8string(path.begin(), path.end())),
                     std::ios::binary);
  std::string pem(kMaxAuthoritiesBytes + 1, '\0');
  file.read(pem.data(), std::ssize(pem));
  pem.resize(static_cast<std::size_t>(file.gcount()));
  pem.shrink_to_fit();
  if (pem.size() > kMaxAuthoritiesBytes) return tl::make_unexpected(path + ": is over 4 MiB");
  if (!file.is_open()) return tl::make_unexpected(path + ": cannot be opened");
  if (!holds_certificates(pem)) {
    return tl::make_unexpected(path + ": cannot be read as PEM certificates");
  }
  return pem;
}

}  // namespace phalanx::client
