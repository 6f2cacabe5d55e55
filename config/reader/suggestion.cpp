#include "config/reader/suggestion.h"

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <utility>

#include "config/reader/diagnostic.h"
#include "config/reader/list_text.h"

namespace phalanx::config {
namespace {

constexpr std::size_t kMaxListedChoices = 24;
constexpr std::size_t kMaxComparedBytes = 128;

std::string folded(std::string_view word) {
  std::string result = lower_case(word.substr(0, kMaxComparedBytes));
  for (char& letter : result) {
    if (letter == '-' || letter == ' ') letter = '_';
  }
  return result;
}

// Insertions, deletions, changes, and swaps of neighbours.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> older(b.size() + 1);
  std::vector<std::size_t> last(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(last.begin(), last.end(), std::size_t{0});
  for (std::size_t i = 1; i <= a.size(); ++i) {
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t change = a[i - 1] == b[j - 1] ? 0 : 1;
      row[j] = std::min({last[j] + 1, row[j - 1] + 1, last[j - 1] + change});
      const bool swapped = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
      if (swapped) row[j] = std::min(row[j], older[j - 2] + 1);
    }
    std::swap(older, last);
    std::swap(last, row);
  }
  return last[b.size()];
}

std::string_view first_word(std::string_view key) { return key.substr(0, key.find('_')); }

const std::string* nearest_choice(std::string_view word, const std::vector<std::string>& choices) {
  const std::string wanted = folded(word);
  const std::string* nearest = nullptr;
  std::size_t least = std::string::npos;
  for (const std::string& choice : choices) {
    const std::string candidate = folded(choice);
    const std::size_t distance = edit_distance(wanted, candidate);
    const bool is_typo = is_typo_of(word, choice);
    const bool lacks_its_unit = first_word(wanted) == first_word(candidate);
    if (!choice.empty() && (is_typo || lacks_its_unit) && distance < least) {
      least = distance;
      nearest = &choice;
    }
  }
  return nearest;
}

}  // namespace

bool is_typo_of(std::string_view word, std::string_view choice) {
  const std::string wanted = folded(word);
  return edit_distance(wanted, folded(choice)) <= std::max<std::size_t>(1, wanted.size() / 3);
}

std::string suggestion_for(std::string_view word, const std::vector<std::string>& choices) {
  if (const std::string* nearest = nearest_choice(word, choices)) {
    return "; did you mean " + quoted_text(*nearest) + "?";
  }
  std::string list;
  std::size_t listed = 0;
  for (const std::string& choice : choices) {
    if (choice.empty()) continue;
    if (++listed > kMaxListedChoices) return list + ", ...";
    list += (list.empty() ? "; the choices are " : ", ") + choice;
  }
  return list;
}

}  // namespace phalanx::config
