#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <tl/expected.hpp>
#include <vector>

#include "protocol/token/secret.h"

// Join tokens: JSON Web Tokens signed with HS256, whose claims docs/access.md lists.
namespace phalanx::token {

inline constexpr std::int64_t kTokenVersion = 1;
inline constexpr std::size_t kMaxTokenBytes = 4096;
// How far a matchmaker's clock may run ahead of the daemon's, for "nbf".
inline constexpr std::int64_t kClockSkewS = 60;

enum class Role : std::uint8_t { kPlayer, kSpectator, kAdmin };

std::string_view name_of(Role role);

struct Claims {
  std::string match_id;
  std::int64_t expires_at_s = 0;  // Unix time, from which on the token is refused
  Role role = Role::kSpectator;
  std::vector<std::string> seats;  // a player's
  std::string subject;             // who its holder is, across tokens
  std::string name;                // replaces the one that the client gives itself
  bool thin_only = false;          // a peer sees through fog and has no spectator delay
  std::string id;                  // tells tokens with the same claims apart

  bool operator==(const Claims&) const = default;
};

struct Refusal {
  enum class Kind : std::uint8_t { kMissing, kInvalid, kExpired, kWrongMatch };

  Kind kind = Kind::kInvalid;
  std::string detail;  // never quotes the token
};

// Fails for text that is not UTF-8, and for a token that would be too long.
tl::expected<std::string, std::string> mint(const Claims& claims, const Secret& secret);

// Nothing of the token is parsed before its signature is found good.
tl::expected<Claims, Refusal> verify(std::string_view token, const Secret& secret,
                                     std::string_view match_id, std::int64_t now_s);

std::string random_id();
std::int64_t unix_time_s();

}  // namespace phalanx::token
