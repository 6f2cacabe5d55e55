#pragma once

#include <vector>

#include "protocol/lockstep/tables.h"

// Conversions of single fields, which the readers and writers of whole tables share.
namespace phalanx::lockstep {

inline fb::WorldPoint write_point(sim::Vec2 point) { return {point.x, point.y}; }

inline fb::WorldRect write_rect(const sim::Rect& rect) {
  return {write_point(rect.min), write_point(rect.max)};
}

inline sim::Vec2 read_point(const fb::WorldPoint* point) {
  return point != nullptr ? sim::Vec2{point->x(), point->y()} : sim::Vec2{};
}

inline sim::Rect read_rect(const fb::WorldRect* rect) {
  if (rect == nullptr) return {};
  return {read_point(&rect->min()), read_point(&rect->max())};
}

template <class Item, class Write>
auto write_list(Builder& builder, const std::vector<Item>& items, const Write& write) {
  std::vector<decltype(write(builder, items.front()))> offsets;
  offsets.reserve(items.size());
  for (const Item& item : items) offsets.push_back(write(builder, item));
  return builder.CreateVector(offsets);
}

}  // namespace phalanx::lockstep
