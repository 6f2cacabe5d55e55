#include "sim/state/table.h"

#include <algorithm>
#include <cassert>

#include "sim/parallel/workers.h"
#include "sim/state/xxh3.h"

namespace phalanx::sim {

Column::Column(Table& table, std::string name, Range bounds)
    : name_(std::move(name)), bounds_(bounds) {
  assert(table.columns_.empty() || table.size() == 0);
  table.columns_.push_back(this);
  table.with_derived_.push_back(this);
  const std::string full_name = table.name() + "." + name_;
  hash_seed_ = XXH3_64bits(full_name.data(), full_name.size());
}

Column::Column(Table& table, Derived /*tag*/) {
  assert(table.size() == 0);
  table.with_derived_.push_back(this);
}

Table::Table(std::string name, std::string key_name, std::size_t max_rows)
    : name_(std::move(name)), max_rows_(max_rows), key_(*this, std::move(key_name), bounds::kId) {}

Column* Table::find_column(std::string_view name) {
  for (Column* column : columns_) {
    if (column->name() == name) return column;
  }
  return nullptr;
}

std::size_t Table::row_of(std::int32_t key) const {
  if (key < bucket_base_) return kNoRow;
  const auto bucket = static_cast<std::size_t>((key - bucket_base_) >> bucket_shift_);
  if (bucket >= bucket_rows_.size()) return kNoRow;
  const std::int32_t* keys = key_.values_.data();
  const std::int32_t* found = keys + bucket_rows_[bucket];
  if (*found != key) {
    const std::size_t last = bucket + 1 < bucket_rows_.size() ? bucket_rows_[bucket + 1] : size();
    found = std::lower_bound(found, keys + last, key);
    if (found == keys + last || *found != key) return kNoRow;
  }
  return found - keys;
}

SlotRange Table::slots_of(Range keys) const {
  const std::vector<std::int32_t>& all = key_.values_;
  const auto first = std::lower_bound(all.begin(), all.end(), keys.min);
  const auto last = std::upper_bound(first, all.end(), keys.max);
  return {static_cast<std::size_t>(first - all.begin()),
          static_cast<std::size_t>(last - all.begin())};
}

bool Table::has_room(std::size_t count, std::int32_t last_key) const {
  return size() + count <= max_rows_ &&
         count <= static_cast<std::size_t>(bounds::kId.max - last_key);
}

SlotRange Table::append_rows(std::int32_t first_key, std::size_t count) {
  assert(first_key > last_key() && has_room(count, first_key - 1));
  const SlotRange added{size(), size() + count};
  for (Column* column : with_derived_) column->values_.resize(added.last);
  for (std::size_t row = 0; row < count; ++row) {
    key_.values_[added.first + row] = first_key + static_cast<std::int32_t>(row);
  }
  const bool index_stays_small =
      added.first > 0 &&
      static_cast<std::size_t>((last_key() - bucket_base_) >> bucket_shift_) <= 4 * size();
  index_stays_small ? index_keys_from(added.first) : index_keys();
  return added;
}

void Table::insert_rows(std::span<const std::int32_t> keys) {
  if (keys.empty()) return;
  std::vector<std::size_t> places;
  places.reserve(keys.size());
  for (const std::int32_t key : keys) places.push_back(slots_of({key, key}).first);

  const std::size_t old_size = size();
  for (Column* column : with_derived_) {
    column->values_.resize(old_size + keys.size());
    std::int32_t* values = column->values_.data();
    std::size_t unmoved_end = old_size;
    for (std::size_t index = keys.size(); index-- > 0; unmoved_end = places[index]) {
      std::copy_backward(values + places[index], values + unmoved_end,
                         values + unmoved_end + index + 1);
      values[places[index] + index] = column == &key_ ? keys[index] : 0;
    }
  }
  index_keys();
}

void Table::remove_rows(std::span<const Slot> slots, Workers& workers) {
  if (slots.empty()) return;
  const std::size_t old_size = size();
  const auto close_gaps = [&](std::size_t column, std::size_t /*worker*/) {
    std::int32_t* values = with_derived_[column]->values_.data();
    for (std::size_t index = 0; index < slots.size(); ++index) {
      const std::size_t kept_end = index + 1 < slots.size() ? raw(slots[index + 1]) : old_size;
      std::copy(values + raw(slots[index]) + 1, values + kept_end,
                values + raw(slots[index]) - index);
    }
    with_derived_[column]->values_.resize(old_size - slots.size());
  };
  if (old_size > kChunkRows) {
    workers.for_each(with_derived_.size(), close_gaps);
  } else {
    for (std::size_t column = 0; column < with_derived_.size(); ++column) close_gaps(column, 0);
  }
  index_keys();
}

void Table::index_keys() {
  bucket_rows_.clear();
  if (size() == 0) return;
  bucket_base_ = key_.values_.front();
  bucket_shift_ = 0;
  while (static_cast<std::size_t>((last_key() - bucket_base_) >> bucket_shift_) > 2 * size()) {
    ++bucket_shift_;
  }
  index_keys_from(0);
}

void Table::index_keys_from(std::size_t first_row) {
  std::size_t filled = bucket_rows_.size();
  bucket_rows_.resize(static_cast<std::size_t>((last_key() - bucket_base_) >> bucket_shift_) + 1);
  for (std::size_t row = first_row; row < size(); ++row) {
    const auto bucket =
        static_cast<std::size_t>((key_.values_[row] - bucket_base_) >> bucket_shift_);
    while (filled <= bucket) bucket_rows_[filled++] = static_cast<std::uint32_t>(row);
  }
}

std::vector<Slot> list_slots(SlotRange slots) {
  std::vector<Slot> list;
  list.reserve(slots.size());
  for (const Slot slot : slots) list.push_back(slot);
  return list;
}

}  // namespace phalanx::sim
