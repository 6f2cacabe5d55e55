#pragma once

#include <array>
#include <string_view>

#include "sim/rules/scenario.h"

// The names of each enum's values, as files and consoles spell them, in the order of their numbers.
namespace phalanx::sim {

template <std::size_t Count>
struct Choices {
  std::string_view what;  // one of them, in a message
  std::array<std::string_view, Count> names;
};

template <class... Names>
constexpr auto make_choices(std::string_view what, Names... names) {
  return Choices<sizeof...(Names)>{what, {names...}};
}

constexpr auto choices_of(OrderKind /*any*/) {
  Choices<kOrderTraits.size()> choices{"order kind", {}};
  for (const OrderTraits& traits : kOrderTraits) choices.names[raw(traits.kind)] = traits.name;
  return choices;
}
constexpr auto choices_of(SelectionKind /*any*/) {
  return make_choices("selection kind", "none", "regiment", "uids", "rectangle");
}
constexpr auto choices_of(Formation /*any*/) {
  return make_choices("formation", "none", "line", "column", "wedge", "box");
}
constexpr auto choices_of(Stance /*any*/) {
  return make_choices("stance", "defensive", "aggressive", "hold_ranks", "skirmish", "hold_fire");
}
constexpr auto choices_of(Delivery /*any*/) {
  return make_choices("delivery", "instant", "straight", "ballistic", "homing");
}
constexpr auto choices_of(DamageArea /*any*/) {
  return make_choices("damage area", "point", "radial", "beam");
}
constexpr auto choices_of(Affects /*any*/) {
  return make_choices("side", "enemies", "friends", "all");
}
constexpr auto choices_of(Stacking /*any*/) {
  return make_choices("stacking rule", "refresh", "extend", "stack", "keep");
}
constexpr auto choices_of(AbilityTarget /*any*/) {
  return make_choices("ability target", "self", "unit", "point");
}
constexpr auto choices_of(TimeLimitRule /*any*/) {
  return make_choices("time limit rule", "draw", "most_units", "most_health", "defender");
}
constexpr auto choices_of(ShapeKind /*any*/) {
  return make_choices("shape", "circle", "box", "polygon", "line");
}

template <class Enum>
concept Choice = requires(Enum value) {
  choices_of(value);
};

template <Choice Enum>
inline constexpr auto kChoices = choices_of(Enum{});

template <Choice Enum>
constexpr bool is_known(Enum value) {
  return raw(value) < kChoices<Enum>.names.size();
}

// Of a known value.
template <Choice Enum>
constexpr std::string_view name_of(Enum value) {
  return kChoices<Enum>.names[raw(value)];
}

}  // namespace phalanx::sim
