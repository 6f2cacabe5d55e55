#include "sim/script/sandbox/sealing.h"

#include <bit>
#include <deque>
#include <map>
#include <set>

#include "sim/script/sandbox/sandbox.h"
#include "sim/script/sandbox/tokens.h"
#include "sim/script/sandbox/values.h"

namespace phalanx::sim::script {
namespace {

// Their addresses are keys that no script can make. The first three are of a sealed table's
// metatable.
constexpr struct {
  int contents = 0;
  int name = 0;
  int given_metatable = 0;
  int iterator = 0;
} kHidden;

constexpr std::size_t kMaxPathBytes = 80;
constexpr std::string_view kAdvice =
    ", so a peer that joins later would not have it; declare it with battle.variable or "
    "battle.unit_field";

// As a script would write it: `waves[2].count`. The table of globals has an empty path.
std::string path_to(lua_State* lua, const std::string& table, int key) {
  if (table.size() > kMaxPathBytes) return table.ends_with("...") ? table : table + "...";
  const std::string text = plain_text_of(lua, key).substr(0, kMaxPathBytes);
  if (lua_type(lua, key) != LUA_TSTRING) return (table.empty() ? "_G" : table) + '[' + text + ']';
  return table.empty() ? text : table + '.' + text;
}

int refuse_assignment(lua_State* lua) {
  refuse_if_sealed(lua, 1, 2);
  return 0;
}

// The upvalues are the contents, and the __index that the script gave the table.
int read_inheriting(lua_State* lua) {
  lua_pushvalue(lua, 2);
  if (lua_rawget(lua, lua_upvalueindex(1)) != LUA_TNIL) return 1;
  lua_settop(lua, 2);
  if (lua_isfunction(lua, lua_upvalueindex(2))) {
    lua_pushvalue(lua, lua_upvalueindex(2));
    lua_insert(lua, 1);
    lua_call(lua, 2, 1);
  } else {
    lua_gettable(lua, lua_upvalueindex(2));
  }
  return 1;
}

// Carries over to `guard` what the table's own metatable does.
void inherit_metamethods(lua_State* lua, int given, int contents, int guard) {
  lua_pushvalue(lua, given);
  lua_rawsetp(lua, guard, &kHidden.given_metatable);
  push_contents(lua, given);
  const auto push_method = [&](const char* name) {
    lua_pushstring(lua, name);
    return lua_rawget(lua, -2) != LUA_TNIL;
  };
  for (const char* name :
       {"__add", "__sub",  "__mul",   "__div",   "__mod",      "__unm",  "__idiv",     "__band",
        "__bor", "__bxor", "__shl",   "__shr",   "__bnot",     "__len",  "__eq",       "__lt",
        "__le",  "__call", "__close", "__pairs", "__tostring", "__name", "__metatable"}) {
    push_method(name);
    lua_setfield(lua, guard, name);
  }
  if (push_method("__index")) {
    lua_pushvalue(lua, contents);
    lua_insert(lua, -2);
    lua_pushcclosure(lua, read_inheriting, 2);
    lua_setfield(lua, guard, "__index");
  }
}

// Unlike ==, it tells 1 from 1.0 and 0.0 from -0.0, and NaN is itself.
bool are_identical(lua_State* lua, int a, int b) {
  if (lua_isinteger(lua, a) != lua_isinteger(lua, b)) return false;
  if (lua_type(lua, a) != LUA_TNUMBER || lua_type(lua, b) != LUA_TNUMBER || lua_isinteger(lua, a))
    return lua_rawequal(lua, a, b) != 0;
  return std::bit_cast<std::uint64_t>(lua_tonumber(lua, a)) ==
         std::bit_cast<std::uint64_t>(lua_tonumber(lua, b));
}

}  // namespace

// Walks all that scripts can still reach, nearest first, so that each thing gets its shortest name.
class Sealing {
 public:
  Sealing(Sandbox& sandbox, lua_State* lua) : sandbox_(sandbox), lua_(lua) {}

  void run() {
    lua_pushglobaltable(lua_);
    reach("");
    for (const Sandbox::Kept& kept : sandbox_.kept_) {
      Sandbox::push_kept(lua_, kept.reference);
      reach(kept.name);
    }
    const int top = lua_gettop(lua_);
    for (; !waiting_.empty(); waiting_.pop_front()) {
      const Sandbox::Kept& next = waiting_.front();
      Sandbox::push_kept(lua_, next.reference);
      lua_istable(lua_, -1) ? seal_table(next.name) : watch_function(next);
      lua_settop(lua_, top);
    }
  }

 private:
  // Pops the value.
  void reach(std::string name) {
    charge(lua_, 1);
    const bool holds_others = lua_istable(lua_, -1) || lua_isfunction(lua_, -1);
    if (holds_others && seen_.insert(lua_topointer(lua_, -1)).second) {
      waiting_.push_back({luaL_ref(lua_, LUA_REGISTRYINDEX), std::move(name)});
    } else {
      lua_pop(lua_, 1);
    }
  }

  void move_entries(int table, int contents, const std::string& name) {
    const lua_Integer count = push_keys_in_order(lua_, table, Unordered::kLast);
    const int keys = lua_gettop(lua_);
    for (lua_Integer place = 1; place <= count; ++place) {
      lua_rawgeti(lua_, keys, place);
      const int key = lua_gettop(lua_);
      lua_pushvalue(lua_, key);
      reach("(a key in " + name.substr(0, kMaxPathBytes) + ")");
      lua_pushvalue(lua_, key);
      lua_pushvalue(lua_, key);
      lua_rawget(lua_, table);
      lua_pushvalue(lua_, -1);
      reach(path_to(lua_, name, key));
      lua_rawset(lua_, contents);
      lua_pushnil(lua_);
      lua_rawset(lua_, table);
    }
  }

  void seal_table(const std::string& name) {
    const int table = lua_gettop(lua_);
    const int contents = table + 1;
    const int guard = table + 2;
    lua_newtable(lua_);
    lua_createtable(lua_, 0, 4);
    move_entries(table, contents, name);

    // The contents may serve as a metatable, which scripts must see as the sealed table.
    lua_pushvalue(lua_, table);
    lua_rawsetp(lua_, LUA_REGISTRYINDEX, lua_topointer(lua_, contents));
    lua_pushvalue(lua_, contents);
    lua_rawsetp(lua_, guard, &kHidden.contents);
    push_text(lua_, name);
    lua_rawsetp(lua_, guard, &kHidden.name);
    lua_pushvalue(lua_, contents);
    lua_setfield(lua_, guard, "__index");
    lua_pushcfunction(lua_, refuse_assignment);
    lua_setfield(lua_, guard, "__newindex");
    if (lua_getmetatable(lua_, table) != 0) {
      lua_pushvalue(lua_, -1);
      reach("getmetatable(" + name.substr(0, kMaxPathBytes) + ")");
      inherit_metamethods(lua_, lua_gettop(lua_), contents, guard);
    }
    lua_pushvalue(lua_, guard);
    lua_setmetatable(lua_, table);
  }

  void watch_function(const Sandbox::Kept& function) {
    const int index = lua_gettop(lua_);
    if (lua_iscfunction(lua_, index)) {
      if (lua_getupvalue(lua_, index, 1) != nullptr &&
          lua_touserdata(lua_, -1) == &kHidden.iterator) {
        sandbox_.fail(lua_, "'" + function.name +
                                "' is an iterator, which would remember its place between ticks");
      }
      return;
    }
    std::vector<Sandbox::Local>& locals = sandbox_.locals_;
    for (int upvalue = 1; const char* name = lua_getupvalue(lua_, index, upvalue); ++upvalue) {
      const auto found = local_of_.emplace(lua_upvalueid(lua_, index, upvalue), locals.size());
      if (found.second) {
        lua_pushvalue(lua_, -1);
        locals.push_back({name, luaL_ref(lua_, LUA_REGISTRYINDEX), {}, upvalue});
      }
      locals[found.first->second].functions.push_back(function.reference);
      reach(name);
    }
  }

  Sandbox& sandbox_;
  lua_State* lua_;
  std::deque<Sandbox::Kept> waiting_;
  std::set<const void*> seen_;
  std::map<const void*, std::size_t> local_of_;
};

void Sandbox::seal(lua_State* lua) {
  Sealing(*this, lua).run();
  is_sealed_ = true;
  longest_sealed_string_bytes_ = longest_string_bytes_;
}

void Sandbox::check_locals(lua_State* lua) {
  charge(lua, 4 * std::ssize(locals_));
  for (const Local& local : locals_) {
    push_kept(lua, local.functions.front());
    lua_getupvalue(lua, -1, local.index_in_first);
    push_kept(lua, local.value);
    if (!are_identical(lua, -1, -2)) {
      fail(lua, {place_of_change(lua, local),
                 "the local '" + local.name + "' changes after loading" + std::string(kAdvice)});
    }
    lua_pop(lua, 3);
  }
}

Place Sandbox::place_of_change(lua_State* lua, const Local& local) const {
  constexpr std::size_t kMostSearched = 200;
  Place first;
  for (std::size_t index = 0; index < std::min(local.functions.size(), kMostSearched); ++index) {
    lua_Debug function;
    push_kept(lua, local.functions[index]);
    lua_getinfo(lua, ">S", &function);
    if (index == 0) first = {function.source + 1, function.linedefined};
    for (const File& file : files_) {
      if (file.name != function.source + 1) continue;
      const int line = line_of_assignment(file.source, local.name, function.linedefined,
                                          function.lastlinedefined);
      if (line > 0) return {file.name, line};
    }
  }
  return first;
}

bool push_contents(lua_State* lua, int table) {
  table = lua_absindex(lua, table);
  if (lua_getmetatable(lua, table) != 0) {
    const bool is_sealed = lua_rawgetp(lua, -1, &kHidden.contents) != LUA_TNIL;
    lua_remove(lua, -2);
    if (is_sealed) return true;
    lua_pop(lua, 1);
  }
  lua_pushvalue(lua, table);
  return false;
}

void refuse_if_sealed(lua_State* lua, int table, int key) {
  const bool is_sealed = push_contents(lua, table);
  lua_pop(lua, 1);
  if (!is_sealed) return;
  lua_getmetatable(lua, table);
  lua_rawgetp(lua, -1, &kHidden.name);
  const std::string name(string_at(lua, -1));
  const std::string path = key != 0 ? path_to(lua, name, key) : "getmetatable(" + name + ")";
  Sandbox::of(lua).fail(lua, (name.empty() ? "the global '" : "'") + path +
                                 "' changes after loading" + std::string(kAdvice));
}

void push_given_metatable(lua_State* lua, int table) {
  const bool is_sealed = push_contents(lua, table);
  if (lua_getmetatable(lua, table) == 0) {
    lua_pushnil(lua);
  } else if (is_sealed) {
    lua_rawgetp(lua, -1, &kHidden.given_metatable);
  } else if (lua_rawgetp(lua, LUA_REGISTRYINDEX, lua_topointer(lua, -1)) == LUA_TNIL) {
    lua_pop(lua, 1);
  }
}

void push_iterator(lua_State* lua, lua_CFunction step, int upvalues) {
  lua_pushlightuserdata(lua, const_cast<int*>(&kHidden.iterator));
  lua_insert(lua, -upvalues - 1);
  lua_pushcclosure(lua, step, upvalues + 1);
}

}  // namespace phalanx::sim::script
