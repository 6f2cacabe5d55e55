#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace phalanx::cli {

// A cell for a user's text. One that a spreadsheet would run as a formula gets a leading '.
std::string csv_text(std::string_view text);

// The cells of one line, as csv_text was given them. Nothing if a quote is left open.
std::optional<std::vector<std::string>> split_csv_line(std::string_view line);

}  // namespace phalanx::cli
