#pragma once

#include <algorithm>
#include <optional>

#include "protocol/lockstep/compression.h"
#include "protocol/lockstep/field_order.h"
#include "protocol/lockstep/fields.h"
#include "protocol/lockstep/planes.h"

// Writes any struct of the rules as its table, by its list of fields. Each `pack` turns a member
// into the argument that the table's generated Create function takes for it.
namespace phalanx::lockstep {

template <class Table, sim::fields::Listed Struct>
Offset<Table> pack_table(Builder& builder, const Struct& object);

// Create takes a struct by its address, or null for none.
template <class Stored>
struct StructArgument {
  std::optional<Stored> value;
  operator const Stored*() const { return value ? &*value : nullptr; }
};

template <class Parameter>
using ArgumentFor =
    std::conditional_t<std::is_pointer_v<Parameter>,
                       StructArgument<std::remove_const_t<std::remove_pointer_t<Parameter>>>,
                       Parameter>;

template <class Value, class Stored>
requires std::is_scalar_v<Value> && std::is_scalar_v<Stored>
void pack(Builder& /*builder*/, Value value, Stored& stored) {
  static_assert(sizeof(Value) == sizeof(Stored));
  stored = static_cast<Stored>(value);
}

template <class Value, class Stored>
requires std::is_scalar_v<Value>
void pack(Builder& builder, Value value, std::optional<Stored>& stored) {
  pack(builder, value, stored.emplace());
}

inline void pack(Builder& /*builder*/, sim::Vec2 point, StructArgument<fb::WorldPoint>& stored) {
  stored.value = write_point(point);
}

inline void pack(Builder& /*builder*/, const sim::Rect& area,
                 StructArgument<fb::WorldRect>& stored) {
  stored.value = write_rect(area);
}

inline void pack(Builder& builder, const std::string& text, Offset<flatbuffers::String>& stored) {
  stored = builder.CreateString(text);
}

template <sim::fields::Listed Struct, class Table>
void pack(Builder& builder, const Struct& object, Offset<Table>& stored) {
  stored = pack_table<Table>(builder, object);
}

template <class Number>
void pack(Builder& builder, const std::vector<Number>& numbers,
          Offset<flatbuffers::Vector<std::int32_t>>& stored) {
  if (numbers.empty()) return;
  stored = builder.CreateVectorScalarCast<std::int32_t>(numbers.data(), numbers.size());
}

inline void pack(Builder& builder, const std::vector<sim::Vec2>& points,
                 Offset<flatbuffers::Vector<const fb::WorldPoint*>>& stored) {
  std::vector<fb::WorldPoint> written(points.size());
  std::ranges::transform(points, written.begin(), write_point);
  stored = builder.CreateVectorOfStructs(written);
}

inline void pack(Builder& builder, const std::vector<std::uint8_t>& picture,
                 Offset<flatbuffers::Vector<std::uint8_t>>& stored) {
  if (!picture.empty()) stored = builder.CreateVector(compress(picture));
}

inline void pack(Builder& builder, const std::vector<std::uint16_t>& picture,
                 Offset<flatbuffers::Vector<std::uint8_t>>& stored) {
  Bytes planes(picture.size() * sizeof(std::uint16_t));
  split_into_planes<std::uint16_t>(picture, planes.data());
  pack(builder, planes, stored);
}

template <class Item, class Stored>
void pack(Builder& builder, const std::vector<Item>& items,
          Offset<flatbuffers::Vector<Offset<Stored>>>& stored) {
  std::vector<Offset<Stored>> offsets(items.size());
  for (std::size_t index = 0; index < items.size(); ++index) {
    pack(builder, items[index], offsets[index]);
  }
  stored = builder.CreateVector(offsets);
}

template <class Value, class Stored>
void pack(Builder& builder, const std::optional<Value>& value, Stored& stored) {
  if (value) pack(builder, *value, stored);
}

template <class Struct, class Stored>
void pack_field(Builder& /*builder*/, const Struct& /*object*/, sim::fields::Gap /*gap*/,
                Stored& /*stored*/) {}

// The builder itself leaves out a number that has the schema's default.
template <class Struct, class Member, class Stored>
void pack_field(Builder& builder, const Struct& object, const sim::fields::Field<Member>& field,
                Stored& stored) {
  if (std::is_scalar_v<Stored> || !field.key.is_sparse ||
      field.of(object) != field.of(sim::fields::kDefaults<Struct>)) {
    pack(builder, field.of(object), stored);
  }
}

// Strings, lists and tables are built in a fixed order, so that every build writes the same bytes.
// A team's were released in the reverse one.
template <class Table, class Struct, class... Parameters, std::size_t... Index>
Offset<Table> pack_fields(Builder& builder, const Struct& object,
                          Offset<Table> (*create)(Builder&, Parameters...),
                          std::index_sequence<Index...> /*numbers*/) {
  constexpr std::array kOrder{
      (std::is_same_v<Struct, sim::Team> ? sizeof...(Index) - 1 - Index : Index)...};
  std::tuple<ArgumentFor<Parameters>...> arguments;
  (pack_field(builder, object, entry_for<Table, Struct, kOrder[Index]>(),
              std::get<kOrder[Index]>(arguments)),
   ...);
  return create(builder, std::get<Index>(arguments)...);
}

template <class Table, sim::fields::Listed Struct>
Offset<Table> pack_table(Builder& builder, const Struct& object) {
  return pack_fields(builder, object, Table::Traits::Create, FieldNumbers<Table>{});
}

}  // namespace phalanx::lockstep
