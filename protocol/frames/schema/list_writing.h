#pragma once

#include <cstring>
#include <vector>

#include "protocol/frames/schema/game_structs.h"

namespace phalanx::frames {

using Builder = flatbuffers::FlatBufferBuilder;
template <class Item>
using ListOffset = flatbuffers::Offset<flatbuffers::Vector<Item>>;

// Flattens an array to its scalars. An empty one is left out.
template <class Scalar, class Item>
ListOffset<Scalar> write_array(Builder& builder, const std::vector<Item>& items) {
  if (items.empty()) return {};
  const std::size_t bytes = items.size() * sizeof(Item);
  Scalar* scalars = nullptr;
  const auto offset = builder.CreateUninitializedVector(bytes / sizeof(Scalar), &scalars);
  std::memcpy(scalars, items.data(), bytes);
  return offset;
}

template <class Items>
auto write_structs(Builder& builder, const Items& items) {
  std::vector<decltype(to_wire(items[0]))> wire;
  wire.reserve(items.size());
  for (const auto& item : items) wire.push_back(to_wire(item));
  return builder.CreateVectorOfStructs(wire);
}

template <class Item, class Write>
auto write_each(Builder& builder, const std::vector<Item>& items, const Write& write) {
  std::vector<decltype(write(items[0]))> offsets;
  offsets.reserve(items.size());
  for (const Item& item : items) offsets.push_back(write(item));
  return builder.CreateVector(offsets);
}

}  // namespace phalanx::frames
