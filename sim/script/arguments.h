#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sim/rules/choices.h"
#include "sim/script/host.h"

// Between Lua's values, in the units of scenario files, and the simulation's integers.
namespace phalanx::sim::script {

// A value on the stack, with what errors call it. Each reader raises one for a wrong value.
class Argument {
 public:
  Argument(lua_State* lua, int index, std::string_view name)
      : lua_(lua), index_(lua_absindex(lua, index)), name_(name) {}

  int index() const { return index_; }
  bool is_given() const { return !lua_isnoneornil(lua_, index_); }
  [[noreturn]] void refuse(const std::string& expected) const;

  bool flag() const;
  std::string_view text() const;
  double number() const;
  std::int32_t whole(Range range = bounds::kAny) const;
  // The number times `factor`, to the nearest.
  std::int32_t scaled(double factor, Range range = bounds::kAny) const;
  // As scaled(kMilli), but held to the range, since an amount may be as large as it likes.
  std::int32_t amount_milli(Range range) const;
  // From seconds. A time above 0 is at least one tick.
  std::int32_t ticks() const;
  std::int32_t heading_q16() const;

  // {x, y}, anything with those two fields, or the name of an area, for its centre.
  Vec2 point_subcm() const;
  // An area's name, or its corners: {x0, y0, x1, y1}.
  Rect area_subcm() const;

  // By its handle. Also a regiment, an obstacle or a team by name, and a unit by UID.
  Handle handle(Handle::Kind kind) const;
  TeamId team() const { return TeamId{handle(Handle::kTeam).key - 1}; }
  // The living among a unit, a regiment, or a list of those; in UID order.
  std::vector<Slot> units() const;

  // The place of its text among `count` names.
  std::size_t choice(std::size_t count,
                     const std::function<std::string_view(std::size_t)>& name_at) const;
  template <class Id, class Named>
  Id among(const std::vector<Named>& list) const {
    return static_cast<Id>(
        choice(list.size(), [&](std::size_t at) -> std::string_view { return list[at].name; }));
  }
  template <class Names>
  std::size_t one_of(const Names& names) const {
    return choice(names.size(), [&](std::size_t at) -> std::string_view { return names[at]; });
  }
  template <Choice Enum>
  Enum named() const {
    return static_cast<Enum>(one_of(kChoices<Enum>.names));
  }

  // For a table of options: refuses anything else, and any other key. Nil is an empty table.
  void allow_keys(const std::vector<std::string_view>& keys) const;
  // These leave their value on the stack.
  Argument operator[](std::string_view key) const;
  Argument item(lua_Integer place) const;
  lua_Integer length() const;

 private:
  lua_State* lua_;
  int index_;
  std::string_view name_;
};

// An integer if it divides evenly, so that 100 gold prints as "100".
void push_scaled(lua_State* lua, std::int64_t value, std::int64_t divisor);
void push_point(lua_State* lua, Vec2 point_subcm);
void push_heading(lua_State* lua, std::int32_t angle_q16);
void push_units(lua_State* lua, std::span<const Slot> units);
// Nil if it has no row.
void push_if_known(lua_State* lua, Handle handle);

}  // namespace phalanx::sim::script
