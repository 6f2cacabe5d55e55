#include "config/map/text_rows.h"

#include <algorithm>
#include <boost/locale/utf.hpp>
#include <map>
#include <string>

#include "sim/rules/bounds.h"

namespace phalanx::config {
namespace {

using GroundsByCharacter = std::map<std::string_view, std::uint8_t>;

// Empty if the text does not start with valid UTF-8.
std::string_view first_character(std::string_view text) {
  namespace utf = boost::locale::utf;
  auto end = text.begin();
  const bool valid = utf::is_valid_codepoint(utf::utf_traits<char>::decode(end, text.end()));
  return text.substr(0, valid ? end - text.begin() : 0);
}

GroundsByCharacter grounds_by_character(const Legend& legend) {
  GroundsByCharacter grounds;
  for (const auto& [entry, ground] : legend) {
    if (entry.key().empty() || first_character(entry.key()) != entry.key()) {
      entry.fail("expected one character, since the tiles are rows of text");
    }
    grounds.emplace(entry.key(), ground);
  }
  return grounds;
}

std::string_view take_text_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
  text.remove_prefix(line.size());
  text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(text.size(), 1));
  return line;
}

std::string_view without_margins(std::string_view text, std::string_view margin) {
  text.remove_prefix(std::min(text.find_first_not_of(margin), text.size()));
  return text.substr(0, text.find_last_not_of(margin) + 1);
}

// Drops a byte order mark, and the four lines that a Moving AI benchmark map starts with.
std::string_view without_text_header(std::string_view text) {
  if (text.starts_with("\xef\xbb\xbf")) text.remove_prefix(3);
  if (!text.starts_with("type octile")) return text;
  for (int line = 0; line < 4; ++line) take_text_line(text);
  return text;
}

OrCause<void> add_text_row(std::string_view row, const GroundsByCharacter& grounds,
                           TileGrid& grid) {
  constexpr std::int32_t kLimit = sim::bounds::kMapSideTiles.max;
  const std::string name = "row " + std::to_string(++grid.size_y);
  std::int32_t columns = 0;
  while (!row.empty()) {
    if (++columns > kLimit || grid.size_y > kLimit) {
      return tl::unexpected(name + " passes the limit of " + std::to_string(kLimit) +
                            " tiles a side");
    }
    const std::string_view character = first_character(row);
    if (character.empty()) return tl::unexpected(name + " is not UTF-8; save the file as that");
    const auto ground = grounds.find(character);
    if (ground == grounds.end()) {
      return tl::unexpected("the legend lacks " + quoted_text(character) + ", which is first in " +
                            name + ", column " + std::to_string(columns));
    }
    grid.cells.push_back(ground->second);
    row.remove_prefix(character.size());
  }
  if (grid.size_y == 1) grid.size_x = columns;
  if (columns == grid.size_x) return {};
  return tl::unexpected(name + " has " + std::to_string(columns) + " tiles, but row 1 has " +
                        std::to_string(grid.size_x));
}

}  // namespace

OrCause<TileGrid> tiles_from_text(std::string_view text, const Legend& legend) {
  const GroundsByCharacter grounds = grounds_by_character(legend);
  const std::string margin = grounds.contains(" ") ? "\r\n" : "\r\n\t ";
  text = without_margins(without_text_header(text), margin);
  if (text.empty()) return tl::unexpected<std::string>("there are no rows");

  TileGrid grid;
  while (!text.empty()) {
    const auto added = add_text_row(without_margins(take_text_line(text), margin), grounds, grid);
    if (!added) return tl::unexpected(added.error());
  }
  return grid;
}

}  // namespace phalanx::config
