#pragma once

// The C API's structs as Dictionaries, keyed by the names of their members.

#include <algorithm>
#include <cstdint>
#include <deque>
#include <span>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "client/capi/include/phalanx.h"
#include "client/godot/extension/variant.h"
// After phalanx.h, from which generate_records.py makes it.
#include <phalanx_members.h>

namespace phalanx::godot {

inline void check(phalanx_error error) {
  if (error != PHALANX_OK) throw std::runtime_error(phalanx_last_error());
}

// The struct that a function of the C API fills, as its last argument.
template <class Record, class Function, class... Arguments>
Record fetch(Function function, Arguments... arguments) {
  Record record{.struct_size = sizeof(Record)};
  check(function(arguments..., &record));
  return record;
}

// Some arrays inside the catalogue, such as prices, take their lengths from it.
template <class Value>
Variant to_variant(const Value& value, const phalanx_catalogue& catalogue = {});

template <class Item>
Variant list_to_variant(std::span<const Item> items, const phalanx_catalogue& catalogue = {}) {
  if constexpr (std::is_same_v<Item, float>) {
    return Variant::packed(items);
  } else if constexpr (std::is_integral_v<Item> && sizeof(Item) == sizeof(std::int32_t)) {
    return Variant::packed(recast<const std::int32_t>(items));
  } else if constexpr (std::is_integral_v<Item> && sizeof(Item) < sizeof(std::int32_t)) {
    return Variant::packed(recast<const std::uint8_t>(items));
  } else {
    Variant list = Variant::array();
    for (const Item& item : items) list.call("append", {to_variant(item, catalogue)});
    return list;
  }
}

// With `wanted`, only those members: a frame's lists and a map's grids are too large to copy idly.
template <class Record>
Variant record_to_variant(Record record, const std::vector<std::string>& wanted,
                          const phalanx_catalogue& catalogue = {}) {
  Variant members = Variant::dictionary();
  visit_members(record, catalogue, [&](const char* name, const auto& value, auto... count) {
    if (!wanted.empty() && std::find(wanted.begin(), wanted.end(), name) == wanted.end()) return;
    if constexpr (sizeof...(count) == 0) {
      members.set(name, to_variant(value, catalogue));
    } else {
      members.set(name,
                  list_to_variant(std::span(value, (value == nullptr ? 0 : count)...), catalogue));
    }
  });
  return members;
}

template <class Value>
Variant to_variant(const Value& value, const phalanx_catalogue& catalogue) {
  if constexpr (std::is_same_v<Value, Variant> || std::is_same_v<Value, bool> ||
                std::is_convertible_v<Value, std::string>) {
    return Variant(value);
  } else if constexpr (std::is_integral_v<Value>) {
    return Variant(static_cast<std::int64_t>(value));
  } else if constexpr (std::is_floating_point_v<Value>) {
    return Variant(static_cast<double>(value));
  } else if constexpr (std::is_array_v<Value>) {
    return list_to_variant(std::span<const std::remove_extent_t<Value>>(value));
  } else {
    return record_to_variant(value, {}, catalogue);
  }
}

// Reads values from Variants, and keeps the text that they point to.
class Reader {
 public:
  template <class Value>
  Value read(const Variant& from) {
    Value value{};
    if constexpr (requires { value.struct_size; }) value.struct_size = sizeof(Value);
    read_into(from, value);
    return value;
  }

 private:
  template <class Value>
  void read_into(const Variant& from, Value& value) {
    if constexpr (std::is_same_v<Value, Variant>) {
      value = from;
    } else if constexpr (std::is_same_v<Value, bool>) {
      value = from.as_bool();
    } else if constexpr (std::is_integral_v<Value>) {
      if (!std::in_range<Value>(from.as_integer())) {
        throw std::invalid_argument(std::to_string(from.as_integer()) + " is out of range");
      }
      value = static_cast<Value>(from.as_integer());
    } else if constexpr (std::is_floating_point_v<Value>) {
      value = static_cast<Value>(from.as_real());
    } else if constexpr (std::is_same_v<Value, const char*>) {
      value = texts_.emplace_back(from.as_string()).c_str();
    } else if constexpr (std::is_array_v<Value>) {
      for (std::size_t i = 0; i < std::size(value); ++i)
        read_into(from.get(to_variant(i)), value[i]);
    } else {
      read_record(from, value);
    }
  }

  void read_into(const Variant& from, const std::int32_t*& numbers, std::uint32_t& count) {
    const std::span<const std::int32_t> packed = from.as_packed<std::int32_t>();
    numbers = packed.data();
    count = static_cast<std::uint32_t>(packed.size());
  }

  void read_into(const Variant& from, const char* const*& texts, std::uint32_t& count) {
    std::vector<const char*>& list = lists_.emplace_back();
    for (const Variant& item : from.items()) list.push_back(read<const char*>(item));
    texts = list.data();
    count = static_cast<std::uint32_t>(list.size());
  }

  template <class Record>
  void read_record(const Variant& from, Record& record) {
    Variant unknown = from.call("duplicate");
    visit_members(record, {}, [&](const char* name, auto&... member) {
      if (!unknown.call("erase", {Variant(name)}).as_bool()) return;
      try {
        this->read_into(from.get(Variant(name)), member...);
      } catch (const std::invalid_argument& error) {
        throw std::invalid_argument(std::string(name) + ": " + error.what());
      }
    });
    const std::vector<Variant> keys = unknown.call("keys").items();
    if (!keys.empty()) throw std::invalid_argument("there is no member " + keys[0].as_string());
  }

  std::deque<std::string> texts_;
  std::deque<std::vector<const char*>> lists_;
};

}  // namespace phalanx::godot
