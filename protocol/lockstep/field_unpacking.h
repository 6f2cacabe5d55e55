#pragma once

#include "protocol/lockstep/compression.h"
#include "protocol/lockstep/field_order.h"
#include "protocol/lockstep/fields.h"
#include "protocol/lockstep/planes.h"
#include "protocol/lockstep/unpacker.h"
#include "sim/rules/choices.h"

// Reads any struct of the rules from its table, by its list of fields. Each `unpack` turns what a
// generated accessor returns into a member.
namespace phalanx::lockstep {

// For a table that is there: the schema requires one wherever its member is not optional.
template <class Table, sim::fields::Listed Struct>
void unpack(Unpacker& in, const Table* table, Struct& object);

template <class Stored, class Value>
requires std::is_scalar_v<Value>
void unpack([[maybe_unused]] Unpacker& in, Stored stored, Value& value) {
  static_assert(sizeof(Value) == sizeof(Stored));
  value = static_cast<Value>(stored);
  if constexpr (sim::Choice<Value>) {
    static_assert(sim::raw(Stored::MAX) + 1U == sim::kChoices<Value>.names.size(),
                  "enums cross by their numbers");
    if (is_known(value)) return;
    in.refuse("unknown " + std::string(sim::kChoices<Value>.what) + " " +
              std::to_string(sim::raw(value)));
    value = {};
  }
}

inline void unpack(Unpacker& /*in*/, const fb::WorldPoint* stored, sim::Vec2& point) {
  point = read_point(stored);
}

inline void unpack(Unpacker& /*in*/, const fb::WorldRect* stored, sim::Rect& area) {
  area = read_rect(stored);
}

inline void unpack(Unpacker& in, const flatbuffers::String* stored, std::string& text) {
  text = in.text(stored);
}

template <class Stored, class Item>
void unpack(Unpacker& in, const flatbuffers::Vector<Stored>* stored, std::vector<Item>& items) {
  items = in.list(stored, [](Unpacker& same, auto entry) {
    Item item{};
    unpack(same, entry, item);
    return item;
  });
}

template <class Stored, class Value>
void unpack(Unpacker& in, const std::optional<Stored>& stored, std::optional<Value>& value) {
  if (stored) unpack(in, *stored, value.emplace());
}

template <class Stored, class Value>
void unpack(Unpacker& in, const Stored* stored, std::optional<Value>& value) {
  if (stored != nullptr) unpack(in, stored, value.emplace());
}

// Memory follows what the frame really holds, up to the key's limit.
template <class Pixel>
void unpack_picture(Unpacker& in, const flatbuffers::Vector<std::uint8_t>* stored,
                    const sim::fields::Key& key, std::vector<Pixel>& picture) {
  if (stored == nullptr || !in.spend(stored->size())) return;
  Decoded<Bytes> bytes =
      decompress({stored->data(), stored->size()}, key.max_count * sizeof(Pixel));
  if (!bytes || bytes->size() % sizeof(Pixel) != 0) {
    return in.refuse("bad " + std::string(key.name) + " in the map: " +
                     (bytes ? "it ends in the middle of a value" : bytes.error()));
  }
  if constexpr (sizeof(Pixel) == 1) {
    picture = *std::move(bytes);
  } else {
    picture = join_planes<Pixel>(bytes->data(), bytes->size() / sizeof(Pixel));
  }
}

template <class Stored, class Struct>
void unpack_field(Unpacker& /*in*/, Stored /*stored*/, sim::fields::Gap /*gap*/,
                  Struct& /*object*/) {}

template <class Stored, class Member, class Struct>
void unpack_field(Unpacker& in, Stored stored, const sim::fields::Field<Member>& field,
                  Struct& object) {
  if constexpr (std::is_same_v<Stored, const flatbuffers::Vector<std::uint8_t>*>) {
    unpack_picture(in, stored, field.key, field.of(object));
  } else {
    unpack(in, stored, field.of(object));
  }
}

template <class Table, sim::fields::Listed Struct>
void unpack(Unpacker& in, const Table* table, Struct& object) {
  [&]<std::size_t... Index>(std::index_sequence<Index...>) {
    (unpack_field(in, table->template get_field<Index>(), entry_for<Table, Struct, Index>(),
                  object),
     ...);
  }
  (FieldNumbers<Table>{});
}

}  // namespace phalanx::lockstep
