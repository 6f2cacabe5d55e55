#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <tl/expected.hpp>
#include <vector>

#include "tests/fuzz/targets/targets.h"

namespace phalanx::fuzz {

inline void require(bool holds, std::string_view promise) {
  if (!holds) throw std::logic_error("broken promise: " + std::string(promise));
}

template <class Value>
void require(const tl::expected<Value, std::string>& result, std::string_view promise) {
  if (!result) require(false, std::string(promise) + ": " + result.error());
}

inline std::string as_text(Input bytes) { return {bytes.begin(), bytes.end()}; }
inline Bytes as_bytes(std::string_view text) { return {text.begin(), text.end()}; }

// Pieces are divided by a marker, which survives an insertion where a length would not. Each is a
// copy, so that the sanitizer sees a read past its end.
std::vector<Bytes> split_pieces(Input input);
Bytes join_pieces(std::span<const Bytes> pieces);

// Most changes of a byte only break a text's syntax. This one takes a number toward some limit.
Bytes change_a_number(Input input, std::uint32_t seed);

// The records of a fixture in which each follows its length, in four bytes.
std::vector<Bytes> read_prefixed_records(const std::string& path);

// Takes little-endian numbers off the front of an input, and zeros once it is empty.
class Choices {
 public:
  explicit Choices(Input input) : rest_(input) {}

  std::uint32_t take(std::size_t bytes);
  Input rest() const { return rest_; }

 private:
  Input rest_;
};

}  // namespace phalanx::fuzz
