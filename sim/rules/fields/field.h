#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>
#include <tuple>

#include "sim/rules/bounds.h"

// Each struct of the rules has one list of fields, kFields<Struct>, in the order of its table in
// protocol/schema. The loader, the checks and the codec all walk these lists.
namespace phalanx::sim::fields {

// What a file gives, where the member's type does not say it all.
enum Unit : std::uint8_t {
  kPlain,  // a whole number, a flag, a choice, a name, an area or a table
  kText,   // may be empty, unlike a name
  kThousandths,
  kCm,
  kFullWidthCm,  // of which the member holds half
  kSeconds,
  kPeriodSeconds,  // 0 means one tick
  kCmPerSecond,
  kCmPerSecond2,
  kThousandthsPerSecond,
  kDegrees,
  kHeadingDegrees,  // wraps round
  kDegreesPerSecond,
  kLayerNames,
  kDamageTypeName,
  kScenarioObstacleName,  // and never one that the match added
  kAmounts,               // a table of numbers by resource, held in thousandths
};

// All that is known of a field, whatever its type.
struct Key {
  std::string_view name;  // in a file; empty for the table's own name, or a struct that shares it
  Unit unit = kPlain;
  Range range = bounds::kAny;                 // of the member, or of each number in it
  std::optional<double> fallback;             // in the file's unit; none: the member's own default
  std::int32_t max_count = bounds::kAny.max;  // of a list
  std::optional<std::size_t> pair_index;      // the key holds two numbers, and this is one
  std::uint32_t term = 0;                     // its bit, if only some kinds of the struct take it
  std::int32_t since_version = 1;
  std::int32_t until_version = bounds::kAny.max;  // later ones ignore it
  bool is_required = false;
  bool is_capped = false;         // a file may give more than the range, which means its top
  bool is_read_apart = false;     // by the reader of its section
  bool is_derived = false;        // no file gives it, and its name is only for messages
  bool is_checked_apart = false;  // by the check of its struct
  bool is_sparse = false;         // left off the wire while it has its default
  bool is_stored = true;          // false: a second key for a member that is listed already
};

// The fields that one kind of order or shape takes, as bits of Key::term.
struct Terms {
  std::uint32_t needed = 0;
  std::uint32_t optional = ~0U;

  constexpr bool needs(std::uint32_t term) const { return (needed & term) != 0; }
  constexpr bool takes(std::uint32_t term) const { return ((needed | optional) & term) != 0; }
};

template <class Member>
struct Field {
  Member member;
  Key key;

  template <class Struct>
  constexpr auto& of(Struct& object) const {
    return std::invoke(member, object);
  }

  constexpr Field at_most(std::int32_t count) const { return with(&Key::max_count, count); }
  constexpr Field of_pair(std::size_t index) const {
    return with(&Key::pair_index, std::optional(index));
  }
  constexpr Field term(std::uint32_t bit) const { return with(&Key::term, bit); }
  // An earlier version's bytes stay as they were, since sweeps are known by their hash.
  constexpr Field since(std::int32_t version) const {
    return with(&Key::since_version, version).sparse();
  }
  constexpr Field until(std::int32_t version) const { return with(&Key::until_version, version); }
  constexpr Field required() const { return with(&Key::is_required, true); }
  constexpr Field capped() const { return with(&Key::is_capped, true); }
  constexpr Field read_apart() const { return with(&Key::is_read_apart, true); }
  constexpr Field derived() const { return with(&Key::is_derived, true); }
  constexpr Field checked_apart() const { return with(&Key::is_checked_apart, true); }
  constexpr Field sparse() const { return with(&Key::is_sparse, true); }
  constexpr Field second_key() const { return with(&Key::is_stored, false); }

 private:
  template <class Value>
  constexpr Field with(Value Key::*setting, Value value) const {
    Field changed = *this;
    changed.key.*setting = value;
    return changed;
  }
};

template <class Member>
constexpr Field<Member> field(Member member, std::string_view name, Unit unit = kPlain,
                              Range range = bounds::kAny,
                              std::optional<double> fallback = std::nullopt) {
  return {member, {.name = name, .unit = unit, .range = range, .fallback = fallback}};
}

template <class Member>
constexpr Field<Member> position(Member member, std::string_view name) {
  return field(member, name, kCm, bounds::kPositionSubcm);
}

template <class Member>
constexpr Field<Member> heading(Member member, std::string_view name) {
  return field(member, name, kHeadingDegrees, bounds::kAngleQ16);
}

template <class Member>
constexpr Field<Member> layer_set(Member member, std::string_view name) {
  return field(member, name, kLayerNames, bounds::kLayers);
}

template <class Member>
constexpr Field<Member> amounts(Member member, std::string_view name,
                                Range range = bounds::kStockMilli) {
  return field(member, name, kAmounts, range).at_most(bounds::kMaxResources).since(2);
}

// A member of a member.
template <class Outer, class Inner>
struct Through {
  Outer outer;
  Inner inner;

  template <class Struct>
  constexpr auto& operator()(Struct& object) const {
    return (object.*outer).*inner;
  }
};

template <class Outer, class Inner>
constexpr Through<Outer, Inner> through(Outer outer, Inner inner) {
  return {outer, inner};
}

// Holds the place of a field that the schema has and the struct has not.
struct Gap {};

template <class Struct>
inline constexpr auto kFields = nullptr;

template <class Struct>
concept Listed = !std::is_null_pointer_v<decltype(kFields<Struct>)>;

template <class Struct>
inline const Struct kDefaults{};

// Calls visit(field) for each field of the struct.
template <Listed Struct, class Visit>
void for_each_field(const Visit& visit) {
  const auto visit_entry = [&]<class Entry>(const Entry& entry) {
    if constexpr (!std::is_same_v<Entry, Gap>) visit(entry);
  };
  std::apply([&](const auto&... entries) { (visit_entry(entries), ...); }, kFields<Struct>);
}

}  // namespace phalanx::sim::fields
