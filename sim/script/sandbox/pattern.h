#pragma once

#include <lua.h>

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

namespace phalanx::sim::script {

// Lua's patterns. Its own matcher can backtrack for hours with no way to stop it, so this one
// charges for each character that it looks at.
class PatternMatcher {
 public:
  struct Span {
    std::size_t start = 0;
    std::size_t end = 0;
  };

  // Both must outlive it.
  PatternMatcher(lua_State* lua, std::string_view text, std::string_view pattern)
      : lua_(lua), text_(text), pattern_(pattern) {}

  // Where a match that begins at `start` ends.
  std::optional<std::size_t> match_at(std::size_t start);

  // Of the last match. A pattern without captures has one all the same: the whole match.
  int capture_count() const { return static_cast<int>(captures_.size()); }
  void push_capture(int index, Span match) const;
  int push_captures(Span match) const;

 private:
  using End = std::optional<std::size_t>;

  struct Capture {
    std::size_t start = 0;
    End end;  // none while it is open
    bool is_position = false;
  };

  // `at` is a place in the text, and `item` one in the pattern.
  End match(std::size_t at, std::size_t item);
  End match_items(std::size_t at, std::size_t item);
  End open_capture(std::size_t at, std::size_t item);
  End close_capture(std::size_t at, std::size_t item);
  End match_repeated(std::size_t at, std::size_t item, std::size_t item_end);
  // %b, %f and %1 to %9. It moves `item` past them.
  End match_special(std::size_t at, std::size_t& item) const;
  End match_balanced(std::size_t at, char opening, char closing) const;

  char pattern_at(std::size_t item) const { return item < pattern_.size() ? pattern_[item] : '\0'; }
  std::size_t end_of_item(std::size_t item) const;
  bool item_takes(std::size_t at, std::size_t item, std::size_t item_end) const;

  lua_State* lua_;
  std::string_view text_;
  std::string_view pattern_;
  std::vector<Capture> captures_;
  int depth_ = 0;
};

}  // namespace phalanx::sim::script
