#pragma once

#include <array>
#include <tuple>
#include <utility>

#include "sim/rules/fields/field.h"

// Pairs a struct's list of fields with the fields of its table in the schema, by position.
namespace phalanx::lockstep {

constexpr bool is_in_schema(sim::fields::Gap /*gap*/) { return true; }
template <class Member>
constexpr bool is_in_schema(const sim::fields::Field<Member>& field) {
  return field.key.is_stored;
}

// For each field of the table, its place in the struct's list.
template <class Table, class Struct>
inline constexpr auto kListPlaces = std::apply(
    [](const auto&... entries) {
      std::array<std::size_t, Table::Traits::fields_number> places{};
      std::size_t count = 0;
      std::size_t place = 0;
      for (const bool is_stored : {is_in_schema(entries)...}) {
        if (is_stored) places.at(count++) = place;
        ++place;
      }
      return std::pair(places, count);
    },
    sim::fields::kFields<Struct>);

template <class Table, class Struct, std::size_t Index>
constexpr const auto& entry_for() {
  constexpr auto kPlaces = kListPlaces<Table, Struct>;
  static_assert(kPlaces.second == Table::Traits::fields_number,
                "the table has a field that the struct's list lacks");
  return std::get<kPlaces.first[Index]>(sim::fields::kFields<Struct>);
}

template <class Table>
using FieldNumbers = std::make_index_sequence<Table::Traits::fields_number>;

}  // namespace phalanx::lockstep
