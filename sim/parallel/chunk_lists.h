#pragma once

#include <algorithm>
#include <vector>

#include "sim/parallel/workers.h"

namespace phalanx::sim {

// What a parallel pass over rows puts out, read back in row order. It keeps its capacity.
template <class Item>
class ChunkLists {
 public:
  // Calls body(slots, worker, list) for each chunk of rows, with the chunk's own list, emptied.
  template <class Body>
  void fill_by_chunk_and_worker(Workers& workers, std::size_t rows, const Body& body) {
    lists_.resize(chunk_count(rows));
    for_each_chunk(workers, rows, [&](SlotRange slots, std::size_t worker) {
      // Neighbouring lists share a cache line, so this one is filled away from them.
      std::vector<Item> list = std::move(lists_[chunk_of(slots)]);
      list.clear();
      body(slots, worker, list);
      lists_[chunk_of(slots)] = std::move(list);
    });
  }

  // Calls body(slots, list).
  template <class Body>
  void fill_by_chunk(Workers& workers, std::size_t rows, const Body& body) {
    fill_by_chunk_and_worker(workers, rows,
                             [&](SlotRange slots, std::size_t /*worker*/, std::vector<Item>& list) {
                               body(slots, list);
                             });
  }

  // Calls body(slot, list) for each row, where the list is that of the row's chunk.
  template <class Body>
  void fill(Workers& workers, std::size_t rows, const Body& body) {
    fill_by_chunk(workers, rows, [&](SlotRange slots, std::vector<Item>& list) {
      for (const Slot slot : slots) body(slot, list);
    });
  }

  bool empty() const {
    return std::ranges::all_of(lists_, [](const std::vector<Item>& list) { return list.empty(); });
  }
  const std::vector<Item>& of_chunk(SlotRange slots) const { return lists_[chunk_of(slots)]; }

  template <class Visit>
  void for_each(const Visit& visit) const {
    for (const std::vector<Item>& list : lists_) {
      for (const Item& item : list) visit(item);
    }
  }

 private:
  std::vector<std::vector<Item>> lists_;
};

}  // namespace phalanx::sim
