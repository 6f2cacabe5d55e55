#include "config/reader/decimal.h"

#include <locale>
#include <sstream>
#include <string>

namespace phalanx::config {

std::optional<double> parse_decimal(std::string_view text, Exponent exponent) {
  const std::string_view letters =
      exponent == Exponent::kAllowed ? "-.0123456789eE+" : "-.0123456789";
  if (text.starts_with('+') || text.find_first_not_of(letters) != std::string_view::npos) {
    return std::nullopt;
  }
  std::istringstream stream{std::string(text)};
  stream.imbue(std::locale::classic());
  double number = 0;
  stream >> number;
  return stream && stream.eof() ? std::optional(number) : std::nullopt;
}

}  // namespace phalanx::config
