#pragma once

#include <optional>
#include <string_view>

namespace phalanx::config {

enum class Exponent : bool { kRefused, kAllowed };

// A finite number such as -12.5, if that is all of the text, in any locale. std::from_chars would
// do, but Apple's library has it only for integers.
std::optional<double> parse_decimal(std::string_view text, Exponent exponent = Exponent::kAllowed);

}  // namespace phalanx::config
