#pragma once

#include <cstring>
#include <string>
#include <vector>

#include "protocol/frames/schema/game_structs.h"

namespace phalanx::frames {

// The verifier lets many tables share one vector, so a small buffer could fill memory with copies.
// This reader therefore copies no more than the buffer holds.
class BoundedReader {
 public:
  explicit BoundedReader(std::size_t buffer_bytes) : bytes_left_(buffer_bytes) {}

  bool sound() const { return sound_; }

  bool require(bool condition) {
    sound_ = sound_ && condition;
    return sound_;
  }

  std::string read_text(const flatbuffers::String* text) {
    return text != nullptr && take_bytes(text->size()) ? text->str() : std::string();
  }

  template <class Scalar, class Item>
  void read_array(const flatbuffers::Vector<Scalar>* scalars, std::vector<Item>& items) {
    if (scalars == nullptr || scalars->size() == 0) return;
    const std::size_t bytes = scalars->size() * sizeof(Scalar);
    if (!require(bytes % sizeof(Item) == 0) || !take_bytes(bytes)) return;
    items.resize(bytes / sizeof(Item));
    std::memcpy(static_cast<void*>(items.data()), scalars->Data(), bytes);
  }

  template <class Wire>
  auto read_struct(const Wire* wire) {
    return from_wire(require(wire != nullptr) && wire != nullptr ? *wire : Wire());
  }

  template <class Item, class Wire>
  std::vector<Item> read_structs(const flatbuffers::Vector<const Wire*>* list) {
    std::vector<Item> items;
    if (list == nullptr || !take_bytes(list->size() * sizeof(Wire))) return items;
    items.reserve(list->size());
    for (std::size_t index = 0; index < list->size(); ++index) {
      Wire wire;  // a copy, because the verifier checks only the alignment of a list's length
      std::memcpy(static_cast<void*>(&wire), list->Data() + index * sizeof(Wire), sizeof(Wire));
      items.push_back(from_wire(wire));
    }
    return items;
  }

  template <class Wire, class Read>
  auto read_each(const flatbuffers::Vector<flatbuffers::Offset<Wire>>* list, const Read& read) {
    std::vector<decltype(read(*list->Get(0)))> items;
    if (list == nullptr || !require(list->size() <= kMaxListedTables)) return items;
    for (const Wire* wire : *list) items.push_back(read(*wire));
    return items;
  }

 private:
  bool take_bytes(std::size_t bytes) {
    if (!require(bytes <= bytes_left_)) return false;
    bytes_left_ -= bytes;
    return true;
  }

  std::size_t bytes_left_;
  bool sound_ = true;
};

}  // namespace phalanx::frames
