#include "sim/script/sandbox/pattern.h"

#include <algorithm>
#include <cctype>

#include "sim/script/sandbox/sandbox.h"
#include "sim/script/sandbox/values.h"

namespace phalanx::sim::script {
namespace {

constexpr int kMaxPatternDepth = 200;
constexpr std::size_t kMaxCaptures = 32;

// Whether %name takes the byte.
bool is_in_class(unsigned char byte, unsigned char name) {
  const auto unless_capital = [&](int is_in) { return (is_in != 0) != (std::isupper(name) != 0); };
  switch (std::tolower(name)) {
    case 'a':
      return unless_capital(std::isalpha(byte));
    case 'c':
      return unless_capital(std::iscntrl(byte));
    case 'd':
      return unless_capital(std::isdigit(byte));
    case 'g':
      return unless_capital(std::isgraph(byte));
    case 'l':
      return unless_capital(std::islower(byte));
    case 'p':
      return unless_capital(std::ispunct(byte));
    case 's':
      return unless_capital(std::isspace(byte));
    case 'u':
      return unless_capital(std::isupper(byte));
    case 'w':
      return unless_capital(std::isalnum(byte));
    case 'x':
      return unless_capital(std::isxdigit(byte));
    default:
      return byte == name;
  }
}

// `set` is with its brackets.
bool is_in_set(unsigned char byte, std::string_view set) {
  set = set.substr(1, set.size() - 2);
  const bool is_negated = set.starts_with('^');
  if (is_negated) set.remove_prefix(1);
  bool is_in = false;
  while (!set.empty() && !is_in) {
    if (set[0] == '%' && set.size() > 1) {
      is_in = is_in_class(byte, set[1]);
      set.remove_prefix(2);
      continue;
    }
    const std::size_t last = set.size() > 2 && set[1] == '-' ? 2 : 0;
    is_in =
        byte >= static_cast<unsigned char>(set[0]) && byte <= static_cast<unsigned char>(set[last]);
    set.remove_prefix(last + 1);
  }
  return is_in != is_negated;
}

}  // namespace

PatternMatcher::End PatternMatcher::match_at(std::size_t start) {
  captures_.clear();
  return match(start, 0);
}

void PatternMatcher::push_capture(int index, Span match) const {
  if (index == 0 && captures_.empty())
    return push_text(lua_, text_.substr(match.start, match.end - match.start));
  if (index >= capture_count()) raise(lua_, "invalid capture index %" + std::to_string(index + 1));
  const Capture& capture = captures_[index];
  if (!capture.end) raise(lua_, "unfinished capture");
  if (capture.is_position)
    return lua_pushinteger(lua_, static_cast<lua_Integer>(capture.start) + 1);
  push_text(lua_, text_.substr(capture.start, *capture.end - capture.start));
}

int PatternMatcher::push_captures(Span match) const {
  const int count = std::max(1, capture_count());
  luaL_checkstack(lua_, count + LUA_MINSTACK, nullptr);
  for (int index = 0; index < count; ++index) push_capture(index, match);
  return count;
}

PatternMatcher::End PatternMatcher::match(std::size_t at, std::size_t item) {
  charge(lua_, 1);
  if (++depth_ > kMaxPatternDepth) raise(lua_, "pattern too complex");
  const End end = match_items(at, item);
  --depth_;
  return end;
}

PatternMatcher::End PatternMatcher::match_items(std::size_t at, std::size_t item) {
  const auto is_any_of = [](char letter, std::string_view letters) {
    return letters.find(letter) != std::string_view::npos;
  };
  while (item < pattern_.size()) {
    if (pattern_[item] == '(') return open_capture(at, item + 1);
    if (pattern_[item] == ')') return close_capture(at, item + 1);
    if (pattern_.substr(item) == "$") return at == text_.size() ? End(at) : std::nullopt;
    if (pattern_[item] == '%' && is_any_of(pattern_at(item + 1), "bf0123456789")) {
      const End end = match_special(at, item);
      if (!end) return end;
      at = *end;
      continue;
    }
    const std::size_t item_end = end_of_item(item);
    if (is_any_of(pattern_at(item_end), "*+-?")) return match_repeated(at, item, item_end);
    if (!item_takes(at++, item, item_end)) return std::nullopt;
    item = item_end;
  }
  return at;
}

PatternMatcher::End PatternMatcher::open_capture(std::size_t at, std::size_t item) {
  if (captures_.size() == kMaxCaptures) raise(lua_, "too many captures");
  const bool is_position = pattern_at(item) == ')';
  captures_.push_back({at, is_position ? End(at) : std::nullopt, is_position});
  const End end = match(at, is_position ? item + 1 : item);
  if (!end) captures_.pop_back();
  return end;
}

PatternMatcher::End PatternMatcher::close_capture(std::size_t at, std::size_t item) {
  std::size_t open = captures_.size();
  while (open > 0 && captures_[open - 1].end) --open;
  if (open == 0) raise(lua_, "invalid pattern capture");
  captures_[open - 1].end = at;
  const End end = match(at, item);
  if (!end) captures_[open - 1].end.reset();
  return end;
}

PatternMatcher::End PatternMatcher::match_repeated(std::size_t at, std::size_t item,
                                                   std::size_t item_end) {
  const char repetition = pattern_[item_end];
  if (repetition == '-') {
    do {
      if (const End end = match(at, item_end + 1)) return end;
    } while (item_takes(at++, item, item_end));
    return std::nullopt;
  }
  const std::size_t most = repetition == '?' ? 1 : text_.size();
  const std::size_t least = repetition == '+' ? 1 : 0;
  std::size_t taken = 0;
  while (taken < most && item_takes(at + taken, item, item_end)) ++taken;
  for (std::size_t count = taken + 1; count-- > least;) {
    if (const End end = match(at + count, item_end + 1)) return end;
  }
  return std::nullopt;
}

PatternMatcher::End PatternMatcher::match_special(std::size_t at, std::size_t& item) const {
  charge(lua_, 1);
  const char kind = pattern_[item + 1];
  item += 2;
  if (kind == 'b') {
    item += 2;
    if (item > pattern_.size()) raise(lua_, "malformed pattern (missing arguments to '%b')");
    return match_balanced(at, pattern_[item - 2], pattern_[item - 1]);
  }
  if (kind == 'f') {
    if (pattern_at(item) != '[') raise(lua_, "missing '[' after '%f' in pattern");
    const std::string_view set = pattern_.substr(item, end_of_item(item) - item);
    item += set.size();
    const bool enters = !is_in_set(at > 0 ? text_[at - 1] : '\0', set) &&
                        is_in_set(at < text_.size() ? text_[at] : '\0', set);
    return enters ? End(at) : std::nullopt;
  }
  const int index = kind - '1';
  if (index < 0 || index >= capture_count() || !captures_[index].end)
    raise(lua_, std::string("invalid capture index %") + kind + " in pattern");
  const Capture& capture = captures_[index];
  const std::string_view again = text_.substr(capture.start, *capture.end - capture.start);
  charge(lua_, std::ssize(again) / 16);
  return !capture.is_position && text_.substr(at).starts_with(again) ? End(at + again.size())
                                                                     : std::nullopt;
}

PatternMatcher::End PatternMatcher::match_balanced(std::size_t at, char opening,
                                                   char closing) const {
  if (!text_.substr(at).starts_with(opening)) return std::nullopt;
  for (int open = 1; ++at < text_.size();) {
    charge(lua_, 1);
    if (text_[at] == closing) {
      if (--open == 0) return at + 1;
    } else if (text_[at] == opening) {
      ++open;
    }
  }
  return std::nullopt;
}

std::size_t PatternMatcher::end_of_item(std::size_t item) const {
  if (pattern_[item] == '%') {
    if (item + 1 == pattern_.size()) raise(lua_, "malformed pattern (ends with '%')");
    return item + 2;
  }
  if (pattern_[item] != '[') return item + 1;
  std::size_t end = item + (pattern_at(item + 1) == '^' ? 2 : 1);
  do {  // a set's first member may be its own bracket
    end += pattern_at(end) == '%' ? 2 : 1;
    if (end >= pattern_.size()) raise(lua_, "malformed pattern (missing ']')");
  } while (pattern_[end] != ']');
  charge(lua_, static_cast<std::int64_t>(end - item));
  return end + 1;
}

bool PatternMatcher::item_takes(std::size_t at, std::size_t item, std::size_t item_end) const {
  charge(lua_, static_cast<std::int64_t>(item_end - item));
  if (at >= text_.size()) return false;
  if (pattern_[item] == '%') return is_in_class(text_[at], pattern_[item + 1]);
  if (pattern_[item] == '[') return is_in_set(text_[at], pattern_.substr(item, item_end - item));
  return pattern_[item] == '.' || pattern_[item] == text_[at];
}

}  // namespace phalanx::sim::script
