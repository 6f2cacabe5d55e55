#include "sim/state/table.h"

#include <algorithm>
#include <cassert>

#include "sim/parallel/workers.h"
#include "sim/state/xxh3.h"

namespace phalanx::sim {
namespace {

// When the index is built anew. Appending rows may take it to twice that.
constexpr std::size_t kMostBucketsPerRow = 2;

}  // namespace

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

std::size_t Table::row_in_bucket(std::int32_t key, std::size_t bucket) const {
  const std::int32_t* keys = key_.values_.data();
  const std::size_t last = bucket + 1 < bucket_rows_.size() ? bucket_rows_[bucket + 1] : size();
  const std::int32_t* found = std::lower_bound(keys + bucket_rows_[bucket], keys + last, key);
  return found != keys + last && *found == key ? found - keys : kNoRow;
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
  if (added.first == 0 || bucket_of(last_key()) > 2 * kMostBucketsPerRow * size()) {
    index_keys();
  } else {
    bucket_rows_.resize(bucket_of(last_key()) + 1);
    fill_buckets(added);
  }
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
  assert(std::ranges::is_sorted(slots) && raw(slots.back()) < size());
  const std::size_t old_size = size();
  const auto close_gaps = [&](std::size_t column, std::size_t /*worker*/) {
    std::int32_t* values = with_derived_[column]->values_.data();
    // Many columns are all 0, and reading one is cheaper than moving it.
    const std::int32_t* tail = values + raw(slots.front());
    const bool is_uniform = std::equal(tail + 1, tail + (old_size - raw(slots.front())), tail);
    for (std::size_t index = 0; !is_uniform && index < slots.size(); ++index) {
      const std::size_t kept_end = index + 1 < slots.size() ? raw(slots[index + 1]) : old_size;
      std::copy(values + raw(slots[index]) + 1, values + kept_end,
                values + raw(slots[index]) - index);
    }
    with_derived_[column]->values_.resize(old_size - slots.size());
  };
  if (old_size > kChunkRows) {
    workers.for_each(with_derived_.size(), close_gaps);
    choose_buckets();
    for_each_chunk(workers, size(),
                   [&](SlotRange rows, std::size_t /*worker*/) { fill_buckets(rows); });
  } else {
    for (std::size_t column = 0; column < with_derived_.size(); ++column) close_gaps(column, 0);
    index_keys();
  }
}

std::size_t Table::bucket_of(std::int32_t key) const {
  assert(key >= bucket_base_);
  return static_cast<std::size_t>((key - bucket_base_) >> bucket_shift_);
}

void Table::index_keys() {
  choose_buckets();
  fill_buckets(slots());
}

void Table::choose_buckets() {
  if (size() == 0) return bucket_rows_.clear();
  bucket_base_ = key_.values_.front();
  bucket_shift_ = 0;
  while (bucket_of(last_key()) > kMostBucketsPerRow * size()) ++bucket_shift_;
  bucket_rows_.resize(bucket_of(last_key()) + 1);
}

// Each row fills the buckets after that of the row before it, up to its own.
void Table::fill_buckets(SlotRange rows) {
  const std::int32_t* keys = key_.values_.data();
  std::uint32_t* buckets = bucket_rows_.data();
  const std::int32_t base = bucket_base_;
  const int shift = bucket_shift_;
  std::size_t filled = rows.first == 0 ? 0 : bucket_of(keys[rows.first - 1]) + 1;
  for (std::size_t row = rows.first; row < rows.last; ++row) {
    const auto bucket = static_cast<std::size_t>((keys[row] - base) >> shift);
    while (filled <= bucket) buckets[filled++] = static_cast<std::uint32_t>(row);
  }
}

std::vector<Slot> list_slots(SlotRange slots) {
  std::vector<Slot> list;
  list.reserve(slots.size());
  for (const Slot slot : slots) list.push_back(slot);
  return list;
}

}  // namespace phalanx::sim
