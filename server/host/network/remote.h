#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tl/expected.hpp>

#include "protocol/wire/address.h"

// Who is at the other end of a connection, as far as limits and logs care.
namespace phalanx::host {

// IPv4 addresses are held in their IPv6 form, ::ffff:a.b.c.d.
using IpAddress = std::array<std::uint8_t, 16>;

std::optional<IpAddress> parse_ip(std::string_view text);
bool is_loopback(const IpAddress& address);

struct Subnet {
  IpAddress address{};
  int bits = 128;

  bool contains(const IpAddress& other) const;
};

// As in "10.0.0.0/8", or one address.
tl::expected<Subnet, std::string> parse_subnet(std::string_view text);

struct Remote {
  std::string name;  // ADDRESS:PORT; the port is 0 behind a proxy
  // What its connections are counted under: an IPv4 address, or an IPv6 /64, since a host has one.
  IpAddress group{};
  bool is_loopback = false;
  bool is_proxy = false;  // a trusted one, which stands for many clients
};

// `forwarded_for` is the X-Forwarded-For header. It is believed from its end backward, and only as
// far as trusted proxies wrote it.
Remote identify(const wire::Address& peer, std::string_view forwarded_for,
                std::span<const Subnet> trusted_proxies);

}  // namespace phalanx::host
