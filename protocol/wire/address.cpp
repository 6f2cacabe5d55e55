#include "protocol/wire/address.h"

#include <charconv>

namespace phalanx::wire {

tl::expected<Address, std::string> parse_address(std::string_view text) {
  const auto refuse = [text](const char* cause) {
    return tl::make_unexpected("'" + std::string(text) + "' is not HOST:PORT: " + cause);
  };
  const std::size_t colon = text.rfind(':');
  if (colon == std::string_view::npos) {
    return refuse("it has no port");
  }
  std::string_view host = text.substr(0, colon);
  if (host.starts_with('[') && host.ends_with(']')) {
    host = host.substr(1, host.size() - 2);
  } else if (host.find_first_of(":/") != std::string_view::npos) {
    return refuse("leave out any scheme, and put an IPv6 host in brackets");
  }
  if (host.empty()) {
    return refuse("it has no host (127.0.0.1 is this machine; 0.0.0.0 listens everywhere)");
  }
  Address address{std::string(host)};
  const std::string_view port = text.substr(colon + 1);
  const auto [end, error] = std::from_chars(port.data(), port.data() + port.size(), address.port);
  if (error != std::errc{} || end != port.data() + port.size()) {
    return refuse("the port must be a number from 0 to 65535");
  }
  return address;
}

std::string to_string(const Address& address) {
  const bool is_ipv6 = address.host.find(':') != std::string::npos;
  return (is_ipv6 ? "[" + address.host + "]" : address.host) + ":" + std::to_string(address.port);
}

}  // namespace phalanx::wire
