#include "server/host/network/remote.h"

#include <arpa/inet.h>

#include <algorithm>

#include "config/command_line/flags.h"

namespace phalanx::host {
namespace {

constexpr int kIpv4PrefixBits = 96;
constexpr Subnet kIpv4{{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xff, 0xff}, kIpv4PrefixBits};
constexpr Subnet kIpv4Loopback{{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xff, 0xff, 127},
                               kIpv4PrefixBits + 8};
constexpr IpAddress kIpv6Loopback{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1};
// A host is given a whole /64.
constexpr std::ptrdiff_t kIpv6HostPrefixBytes = 8;

std::string format_ip(const IpAddress& address) {
  std::array<char, INET6_ADDRSTRLEN> text{};
  const bool is_ipv4 = kIpv4.contains(address);
  inet_ntop(is_ipv4 ? AF_INET : AF_INET6, &address.at(is_ipv4 ? kIpv4PrefixBits / 8 : 0),
            text.data(), text.size());
  return text.data();
}

// Takes the last hop off the list. Some proxies add a port to it.
std::optional<IpAddress> take_last_hop(std::string_view& hops) {
  const std::size_t comma = hops.rfind(',');
  std::string hop(hops.substr(comma + 1));
  hops = hops.substr(0, comma == std::string_view::npos ? 0 : comma);
  std::erase_if(hop, [](char c) { return c == ' ' || c == '\t'; });
  const auto with_port = wire::parse_address(hop);
  return parse_ip(with_port ? with_port->host : hop);
}

}  // namespace

std::optional<IpAddress> parse_ip(std::string_view text) {
  const std::string host(text.substr(0, text.find('%')));  // less its scope
  IpAddress address = kIpv4.address;
  if (inet_pton(AF_INET, host.c_str(), &address.at(kIpv4PrefixBits / 8)) == 1) return address;
  if (inet_pton(AF_INET6, host.c_str(), address.data()) == 1) return address;
  return std::nullopt;
}

bool is_loopback(const IpAddress& address) {
  return address == kIpv6Loopback || kIpv4Loopback.contains(address);
}

bool Subnet::contains(const IpAddress& other) const {
  for (int bit = 0; bit < bits; bit += 8) {
    const int difference = address.at(bit / 8) ^ other.at(bit / 8);
    if (difference >> std::max(0, bit + 8 - bits) != 0) return false;
  }
  return true;
}

tl::expected<Subnet, std::string> parse_subnet(std::string_view text) {
  const std::size_t slash = text.find('/');
  const std::optional<IpAddress> address = parse_ip(text.substr(0, slash));
  if (!address) {
    return tl::make_unexpected("'" + std::string(text) +
                               "' is not an IP address or a range such as 10.0.0.0/8");
  }
  if (slash == std::string_view::npos) return Subnet{*address};
  const int implied = text.find(':') == std::string_view::npos ? kIpv4PrefixBits : 0;
  return config::parse_whole_number(std::string(text.substr(slash + 1)), {0, 128 - implied})
      .map([&](std::int64_t bits) {
        return Subnet{*address, implied + static_cast<int>(bits)};
      });
}

Remote identify(const wire::Address& peer, std::string_view forwarded_for,
                std::span<const Subnet> trusted_proxies) {
  IpAddress address = parse_ip(peer.host).value_or(IpAddress{});
  std::uint16_t port = peer.port;
  const auto is_proxy = [&] {
    return std::any_of(trusted_proxies.begin(), trusted_proxies.end(),
                       [&address](const Subnet& proxies) { return proxies.contains(address); });
  };
  while (is_proxy()) {
    const std::optional<IpAddress> hop = take_last_hop(forwarded_for);
    if (!hop) break;
    address = *hop;
    port = 0;
  }
  Remote remote{to_string(wire::Address{format_ip(address), port}), address, is_loopback(address),
                is_proxy()};
  if (!kIpv4.contains(address))
    std::fill(remote.group.begin() + kIpv6HostPrefixBytes, remote.group.end(), 0);
  return remote;
}

}  // namespace phalanx::host
