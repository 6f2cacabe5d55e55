#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "protocol/lockstep/tables.h"

namespace phalanx::lockstep {

// Copies fields out of verified tables. It keeps the first fault and gives harmless values from
// then on, so that a reader is a plain list of fields with one check at its end.
class Unpacker {
 public:
  // Offsets may all point at one long list, so a small buffer can ask for a huge copy.
  static constexpr std::size_t kMaxCopiedBytes = std::size_t{256} << 20;

  explicit Unpacker(std::size_t max_copied_bytes = kMaxCopiedBytes) : budget_(max_copied_bytes) {}

  void refuse(const std::string& cause) {
    if (!fault_) fault_ = cause;
  }

  // Whether this many more bytes may be copied.
  bool spend(std::size_t bytes) {
    if (bytes > budget_) refuse("it unpacks to more bytes than are allowed");
    if (fault_) return false;
    budget_ -= bytes;
    return true;
  }

  std::string text(const flatbuffers::String* string) {
    return string != nullptr && spend(string->size()) ? string->str() : std::string{};
  }

  // An absent list is an empty one.
  template <class Stored, class Read>
  auto list(const flatbuffers::Vector<Stored>* stored, const Read& read) {
    using Item = decltype(read(*this, stored->Get(0)));
    std::vector<Item> items;
    if (stored == nullptr || !spend(stored->size() * sizeof(Item))) return items;
    items.reserve(stored->size());
    for (const auto entry : *stored) items.push_back(read(*this, entry));
    return items;
  }

  template <class Value>
  Decoded<Value> finish(Value value) const {
    if (fault_) return tl::unexpected(*fault_);
    return value;
  }

 private:
  std::size_t budget_;
  std::optional<std::string> fault_;
};

}  // namespace phalanx::lockstep
