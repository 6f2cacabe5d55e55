#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>
#include <chrono>
#include <cinttypes>
#include <cstdio>
#include <functional>
#include <memory>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

#include "client/capi/include/phalanx.h"
#include "tests/end_to_end/harness/process.h"

// The C API in short form. A call that must succeed throws if it does not, which fails the test.
namespace phalanx::capi_test {

inline constexpr const char* kDuel = "examples/python/duel.toml";
inline constexpr const char* kSkirmish = "config/scenarios/skirmish_1k.toml";

struct Closer {
  void operator()(phalanx_world* world) const { phalanx_world_close(world); }
  void operator()(phalanx_frame* frame) const { phalanx_frame_close(frame); }
  void operator()(phalanx_client* client) const { phalanx_client_close(client); }
};

template <class Handle>
using Owned = std::unique_ptr<Handle, Closer>;

inline void must(phalanx_error error) {
  if (error != PHALANX_OK) throw std::runtime_error(phalanx_last_error());
}

template <class Struct>
Struct sized() {
  return Struct{.struct_size = sizeof(Struct)};
}

template <class Handle, class From>
Owned<Handle> opened(phalanx_error (*open)(From*, Handle**), std::type_identity_t<From>* from) {
  Handle* handle = nullptr;
  must(open(from, &handle));
  return Owned<Handle>(handle);
}

template <class Struct, class Handle>
Struct got(phalanx_error (*get)(Handle*, Struct*), const Owned<Handle>& handle) {
  auto filled = sized<Struct>();
  must(get(handle.get(), &filled));
  return filled;
}

template <class Struct, class Handle, class Number>
Struct got(phalanx_error (*get)(Handle*, Number, Struct*), const Owned<Handle>& handle,
           std::type_identity_t<Number> number) {
  auto filled = sized<Struct>();
  must(get(handle.get(), number, &filled));
  return filled;
}

using World = Owned<phalanx_world>;
using Client = Owned<phalanx_client>;
using Frame = Owned<phalanx_frame>;

inline World load(const char* path, const std::vector<const char*>& overrides = {}) {
  const phalanx_world_options options{.struct_size = sizeof options,
                                      .path = path,
                                      .overrides = overrides.data(),
                                      .override_count = static_cast<uint32_t>(overrides.size())};
  return opened(phalanx_world_load, &options);
}

inline void step(const World& world, int ticks) {
  for (int tick = 0; tick < ticks; ++tick) must(phalanx_world_step(world.get()));
}

// As in a hash log.
inline std::string hash_line(const World& world) {
  uint64_t state = 0;
  uint64_t grid = 0;
  must(phalanx_world_get_hashes(world.get(), &state, &grid));
  std::array<char, 64> line{};
  std::snprintf(line.data(), line.size(), "%" PRIu32 " %016" PRIx64 " %016" PRIx64,
                got(phalanx_world_get_info, world).tick, state, grid);
  return line.data();
}

inline std::vector<std::string> hash_lines_in(const std::string& path) {
  std::vector<std::string> lines = harness::lines_of(harness::read_file(path));
  std::erase_if(lines, [](const std::string& line) { return line.starts_with('#'); });
  return lines;
}

inline std::vector<std::string> hash_lines_of_run(const std::string& program,
                                                  harness::Arguments arguments) {
  const harness::Scratch scratch;
  arguments.insert(arguments.begin(), {"run", "--threads", "1", "--hashes", scratch.path("log")});
  harness::Process run(program, arguments);
  EXPECT_EQ(run.wait(), 0) << run.err();
  return hash_lines_in(scratch.path("log"));
}

inline phalanx_order attack_move(int32_t team, double x_cm, double y_cm) {
  return {.struct_size = sizeof(phalanx_order),
          .kind = PHALANX_ORDER_ATTACK_MOVE,
          .team = team,
          .select = PHALANX_SELECT_ALL,
          .x_cm = x_cm,
          .y_cm = y_cm};
}

using Connect = phalanx_error (*)(const phalanx_client_options*, phalanx_client**);

inline Client join(Connect connect, const std::string& address, const char* seat = nullptr,
                   uint32_t flags = 0) {
  const phalanx_client_options options{.struct_size = sizeof options,
                                       .flags = flags,
                                       .address = address.c_str(),
                                       .seats = &seat,
                                       .seat_count = seat == nullptr ? 0U : 1U};
  return opened(connect, &options);
}

struct Polled : phalanx_client_status {
  phalanx_error error = PHALANX_OK;
};

// Polls until the condition holds or the connection is over.
inline Polled poll_until(const Client& client, const std::function<bool(const Polled&)>& is_done) {
  const auto deadline = std::chrono::steady_clock::now() + harness::kPatience;
  while (std::chrono::steady_clock::now() < deadline) {
    Polled polled{sized<phalanx_client_status>()};
    polled.error = phalanx_client_poll(client.get(), &polled);
    if (is_done(polled) || polled.state == PHALANX_CLIENT_ENDED) return polled;
    if (polled.has_advanced == 0) std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
  throw std::runtime_error("out of patience with a client");
}

inline Polled poll_to_next(const Client& client) {
  return poll_until(client, [](const Polled& polled) { return polled.has_advanced != 0; });
}

inline Polled poll_to_end(const Client& client) {
  return poll_until(client, [](const Polled&) { return false; });
}

// Passes over notices of other kinds. Its text lasts until the next is taken.
inline phalanx_notice await_notice(const Client& client, int32_t kind) {
  phalanx_notice notice{};
  poll_until(client, [&](const Polled&) {
    do {
      notice = got(phalanx_client_next_notice, client);
    } while (notice.kind != kind && notice.kind != PHALANX_NOTICE_NONE);
    return notice.kind == kind;
  });
  EXPECT_EQ(notice.kind, kind);
  return notice;
}

}  // namespace phalanx::capi_test
