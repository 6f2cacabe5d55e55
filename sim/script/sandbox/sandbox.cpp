#include "sim/script/sandbox/sandbox.h"

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <new>

#include "sim/script/sandbox/libraries.h"
#include "sim/script/sandbox/operators.h"
#include "sim/script/sandbox/plain_settings.h"
#include "sim/script/sandbox/values.h"

namespace phalanx::sim::script {
namespace {

constexpr int kStepsPerCount = 1'000;
// One instruction can compare two whole strings, so each costs more once there is a long one.
constexpr std::size_t kStringBytesPerStep = 4'096;
constexpr std::int64_t kLeastGarbageBytes = 1 << 20;

[[noreturn]] void throw_top(lua_State* lua) {
  lua_error(lua);
  std::abort();  // it does not return, but is not declared so
}

int run_body(lua_State* lua) {
  const auto& body = *static_cast<const std::function<void(lua_State*)>*>(lua_touserdata(lua, 1));
  lua_settop(lua, 0);
  body(lua);
  return 0;
}

void compile(lua_State* lua, const std::string& name, std::string_view source) {
  // "t" refuses bytecode, which Lua does not verify.
  if (luaL_loadbufferx(lua, source.data(), source.size(), ('=' + name).c_str(), "t") != LUA_OK)
    throw_top(lua);
}

}  // namespace

Sandbox::Sandbox() {
  lua_ = lua_newstate(allocate, this);
  if (lua_ == nullptr) throw std::bad_alloc();
  *static_cast<Sandbox**>(lua_getextraspace(lua_)) = this;
  // When the collector runs depends on addresses and on past ticks. It runs only between ticks,
  // where no script can tell.
  lua_gc(lua_, LUA_GCSTOP);
  lua_sethook(lua_, count_steps, LUA_MASKCOUNT, kStepsPerCount);
  run([](lua_State* lua) {
    open_base_library(lua);
    open_math_library(lua);
    open_string_library(lua);
    open_table_library(lua);
    open_operators(lua);
  });
}

Sandbox::~Sandbox() { lua_close(lua_); }

bool Sandbox::run(const std::function<void(lua_State*)>& body) {
  if (failure_) return false;
  const PlainSettings settings;
  const int top = lua_gettop(lua_);
  lua_pushcfunction(lua_, note_error);
  lua_pushcfunction(lua_, run_body);
  lua_pushlightuserdata(lua_, const_cast<std::function<void(lua_State*)>*>(&body));
  watchdog_.enter();
  const int status = lua_pcall(lua_, 1, 0, top + 1);
  watchdog_.leave();
  if (status != LUA_OK && !failure_) failure_ = {running_place(lua_), "ran out of memory or stack"};
  lua_settop(lua_, top);
  return !failure_;
}

void Sandbox::load(lua_State* lua, const std::string& name, std::string_view source) {
  files_.push_back({name, source});
  compile(lua, name, source);  // so that a syntax error quotes what its author wrote
  lua_pop(lua, 1);
  compile(lua, name, with_exact_operators(source));
  lua_call(lua, 0, 0);
}

int Sandbox::keep(lua_State* lua, std::string name) {
  kept_.push_back({luaL_ref(lua, LUA_REGISTRYINDEX), std::move(name)});
  return kept_.back().reference;
}

void Sandbox::begin_tick(Budget budget, Random random) {
  if (failure_) return;
  bytes_until_collection_ -= budget_.bytes - bytes_left_;
  if (is_sealed_ && bytes_until_collection_ < 0) {
    bytes_left_ = budget.bytes;
    lua_gc(lua_, LUA_GCCOLLECT);
    bytes_until_collection_ = kLeastGarbageBytes + std::int64_t{lua_gc(lua_, LUA_GCCOUNT)} * 1'024;
  }
  budget_ = budget;
  steps_left_ = steps_left_at_next_look_ = budget.steps;
  watchdog_.begin_tick();
  bytes_left_ = budget.bytes;
  longest_string_bytes_ = longest_sealed_string_bytes_;
  lua_sethook(lua_, count_steps, LUA_MASKCOUNT, kStepsPerCount);  // counts afresh
  random_ = random;
  draws_ = 0;
}

std::uint64_t Sandbox::draw() {
  constexpr Purpose kDraw("math.random");
  const Purpose purpose = kDraw.numbered(draws_++);
  return std::uint64_t{random_.bits(Uid{0}, purpose)} << 32 | random_.bits(Uid{1}, purpose);
}

// It refuses nothing, since Lua's own error for that has no line. The next instruction fails
// instead. No one request is much larger than all those before it.
void* Sandbox::allocate(void* sandbox, void* block, std::size_t old_bytes, std::size_t new_bytes) {
  if (new_bytes == 0) {
    std::free(block);
    return nullptr;
  }
  Sandbox& self = *static_cast<Sandbox*>(sandbox);
  const bool is_string = block == nullptr && old_bytes == LUA_TSTRING;
  if (is_string) self.longest_string_bytes_ = std::max(self.longest_string_bytes_, new_bytes);
  const bool was_within = self.bytes_left_ >= 0;
  self.bytes_left_ -= static_cast<std::int64_t>(new_bytes);
  if (was_within && self.bytes_left_ < 0) lua_sethook(self.lua_, count_steps, LUA_MASKCOUNT, 1);
  return std::realloc(block, new_bytes);
}

void Sandbox::count_steps(lua_State* lua, lua_Debug* function) {
  Sandbox& self = of(lua);
  if (self.failure_) self.fail(lua, "");
  const auto weight = 1 + static_cast<int>(self.longest_string_bytes_ / kStringBytesPerStep);
  self.charge(lua, std::int64_t{kStepsPerCount} * weight);
  lua_Debug deepest;
  if (lua_getstack(lua, kMaxCallDepth, &deepest) != 0)
    self.fail(lua, "calls are nested more than " + std::to_string(kMaxCallDepth) + " deep");
  if (lua_getlocal(lua, function, -kMaxValues - 1) != nullptr)
    self.fail(lua, "a call has more than " + std::to_string(kMaxValues) + " arguments");
}

void Sandbox::check_budget(lua_State* lua) {
  steps_left_at_next_look_ = std::max<std::int64_t>(0, steps_left_ - kStepsPerCount);
  if (steps_left_ >= 0 && bytes_left_ >= 0 && !watchdog_.is_overdue()) return;
  const std::string when = is_sealed_ ? " in one tick" : " to load";
  if (bytes_left_ < 0)
    fail(lua, "took more than " + std::to_string(budget_.bytes >> 20) + " MiB of memory" + when);
  if (steps_left_ >= 0)
    fail(lua, "took more than " + std::to_string(Watchdog::kLimitS) + " seconds" + when);
  fail(lua, "took more than " + std::to_string(budget_.steps) + " instructions" + when +
                "; is there an endless loop?");
}

void Sandbox::fail(lua_State* lua, std::string cause) {
  fail(lua, {running_place(lua), std::move(cause)});
}

void Sandbox::fail(lua_State* lua, Failure failure) {
  if (!failure_) failure_ = {std::move(failure.place), printable(failure.cause)};
  lua_sethook(lua, count_steps, LUA_MASKCOUNT, 1);
  lua_pushnil(lua);
  throw_top(lua);
}

void Sandbox::pass_on_if_fatal(lua_State* lua, int status) {
  if (failure_ || status != LUA_ERRRUN) fail(lua, "ran out of memory or stack");
  if (lua_type(lua, -1) != LUA_TSTRING) return;
  // How deep a stack may grow depends on Lua's build.
  const std::string_view message = string_at(lua, -1);
  if (message.ends_with("stack overflow")) fail(lua, failure_from(lua, message));
}

int Sandbox::note_error(lua_State* lua) {
  Sandbox& self = of(lua);
  if (self.failure_) return 1;
  const std::string message = lua_type(lua, 1) == LUA_TSTRING
                                  ? std::string(string_at(lua, 1))
                                  : "raised the error " + plain_text_of(lua, 1);
  self.failure_ = self.failure_from(lua, message + hint_about_missing_library(message));
  self.failure_->cause = printable(self.failure_->cause);
  return 1;
}

// Of the innermost function that is written in Lua.
Place Sandbox::running_place(lua_State* lua) const {
  lua_Debug function;
  for (int level = 0; lua_getstack(lua, level, &function) != 0; ++level) {
    lua_getinfo(lua, "Sl", &function);
    if (function.currentline > 0) return {function.source + 1, function.currentline};
  }
  return {files_.empty() ? "" : files_.back().name};
}

// Lua starts most messages with "FILE:LINE: ", and cuts a long name short there.
Failure Sandbox::failure_from(lua_State* lua, std::string_view message) const {
  for (const File& file : files_) {
    const std::string start = file.name.substr(0, LUA_IDSIZE - 1) + ':';
    if (!message.starts_with(start)) continue;
    int line = 0;
    const char* end = message.data() + message.size();
    const char* after = std::from_chars(message.data() + start.size(), end, line).ptr;
    const std::string_view rest(after, end - after);
    if (line > 0 && rest.starts_with(": ")) return {{file.name, line}, std::string(rest.substr(2))};
  }
  return {running_place(lua), std::string(message)};
}

void raise(lua_State* lua, const std::string& cause) {
  luaL_where(lua, 1);
  push_text(lua, cause);
  lua_concat(lua, 2);
  throw_top(lua);
}

}  // namespace phalanx::sim::script
