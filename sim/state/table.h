#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/rules/bounds.h"
#include "sim/rules/ids.h"

namespace phalanx::sim {

class Table;
class Workers;

// One named integer for each row of a table. Constructing it is all that it takes to join the
// hashes, snapshots and diffs. It must outlive the table's use, and new rows hold 0.
//
// A field adds nothing to the hash while it is 0 in every row. So a new feature's fields leave the
// hashes of matches without it alone.
class Column {
 public:
  Column(Table& table, std::string name, Range bounds);
  // One that only follows its rows: it is in no hash or snapshot, so a restored world must work it
  // out again.
  struct Derived {};
  Column(Table& table, Derived /*tag*/);
  Column(const Column&) = delete;
  Column& operator=(const Column&) = delete;

  std::int32_t& operator[](Slot slot) { return values_[raw(slot)]; }
  std::int32_t operator[](Slot slot) const { return values_[raw(slot)]; }
  std::span<std::int32_t> values() { return values_; }
  std::span<const std::int32_t> values() const { return values_; }

  const std::string& name() const { return name_; }
  // A snapshot with a value outside these is refused.
  Range bounds() const { return bounds_; }
  // From the names of the table and the field.
  std::uint64_t hash_seed() const { return hash_seed_; }

 private:
  friend class Table;

  std::vector<std::int32_t> values_;
  std::string name_;
  Range bounds_;
  std::uint64_t hash_seed_ = 0;
};

// The two columns NAME_x and NAME_y.
struct Vec2Column {
  Vec2Column(Table& table, const std::string& name, Range bounds)
      : x(table, name + "_x", bounds), y(table, name + "_y", bounds) {}

  Vec2 operator[](Slot slot) const { return {x[slot], y[slot]}; }
  void set(Slot slot, Vec2 value) {
    x[slot] = value.x;
    y[slot] = value.y;
  }

  Column x;
  Column y;
};

// Rows in rising order of a positive key, which is the first column.
class Table {
 public:
  Table(std::string name, std::string key_name, std::size_t max_rows);

  const std::string& name() const { return name_; }
  std::size_t size() const { return key_.values_.size(); }
  std::size_t max_rows() const { return max_rows_; }
  SlotRange slots() const { return {0, size()}; }
  const Column& key() const { return key_; }
  std::span<Column* const> columns() { return columns_; }
  std::span<const Column* const> columns() const { return {columns_.data(), columns_.size()}; }
  Column* find_column(std::string_view name);

  std::optional<Slot> find_key(std::int32_t key) const {
    const std::size_t row = row_of(key);
    return row != kNoRow ? std::optional(slot_at(row)) : std::nullopt;
  }
  // The rows whose keys lie in `keys`.
  SlotRange slots_of(Range keys) const;

  // Adds rows of zeros with keys that count up from `first_key`, which is above all present ones.
  SlotRange append_rows(std::int32_t first_key, std::size_t count);
  Slot append_row(std::int32_t key) { return *append_rows(key, 1).begin(); }
  // Adds rows of zeros for rising keys that may fall between present ones, which it then moves.
  void insert_rows(std::span<const std::int32_t> keys);
  // Whether `count` more rows fit, with keys that count on from `last_key`.
  bool has_room(std::size_t count, std::int32_t last_key) const;
  // 0 in an empty table.
  std::int32_t last_key() const { return size() == 0 ? 0 : key_.values_.back(); }
  // `slots` rise. The other rows keep their order.
  void remove_rows(std::span<const Slot> slots, Workers& workers);

 private:
  friend class Column;

  static constexpr std::size_t kNoRow = ~std::size_t{0};

  // A plain number comes back in a register, where an optional would stall on memory.
  std::size_t row_of(std::int32_t key) const {
    // A key below the base wraps, to no bucket or to one that lacks it.
    const std::size_t bucket =
        (static_cast<std::uint32_t>(key) - static_cast<std::uint32_t>(bucket_base_)) >>
        bucket_shift_;
    if (bucket >= bucket_rows_.size()) return kNoRow;
    const std::size_t first = bucket_rows_[bucket];
    return key_.values_[first] == key ? first : row_in_bucket(key, bucket);
  }
  std::size_t row_in_bucket(std::int32_t key, std::size_t bucket) const;
  std::size_t bucket_of(std::int32_t key) const;
  void choose_buckets();
  void fill_buckets(SlotRange rows);
  void index_keys();

  std::string name_;
  std::size_t max_rows_;
  std::vector<Column*> columns_;
  std::vector<Column*> with_derived_;
  Column key_;

  // The first row at or after each run of 2^bucket_shift_ keys, counted from bucket_base_.
  std::vector<std::uint32_t> bucket_rows_;
  std::int32_t bucket_base_ = 0;
  int bucket_shift_ = 0;
};

std::vector<Slot> list_slots(SlotRange slots);

}  // namespace phalanx::sim
