#include "client/capi/core/boundary.h"
#include "client/capi/core/frame.h"
#include "client/capi/core/subscription.h"
#include "client/capi/simulation/order_arrays.h"
#include "client/capi/simulation/starting_places.h"
#include "client/capi/simulation/worlds.h"

// The C functions that make and change worlds.
namespace phalanx::capi {

extern "C" {

PHALANX_API phalanx_error phalanx_world_load(const phalanx_world_options* options,
                                             phalanx_world** world) {
  return guarded([&] {
    phalanx_world*& opened = cleared(world, "world");
    opened = OfflineWorld::load(struct_to_read(options, "options"));
  });
}

PHALANX_API phalanx_error phalanx_world_clone(phalanx_world* world, phalanx_world** clone) {
  return guarded([&] {
    phalanx_world*& opened = cleared(clone, "clone");
    opened = Use<AnyWorld>(world)->clone();
  });
}

PHALANX_API phalanx_error phalanx_world_freeze(phalanx_world* world, phalanx_world** frozen) {
  return guarded([&] {
    phalanx_world*& opened = cleared(frozen, "frozen");
    const Use<AnyWorld> used(world);
    opened = open_handle<FrozenWorld>(used->frozen_scene(), used->commands().history);
  });
}

PHALANX_API phalanx_error phalanx_world_close(phalanx_world* world) {
  return guarded([&] { close_handle<AnyWorld>(world); });
}

PHALANX_API phalanx_error phalanx_world_order(phalanx_world* world, const phalanx_order* order) {
  return guarded([&] { offline(Use<AnyWorld>(world)).order(struct_to_read(order, "order")); });
}

PHALANX_API phalanx_error phalanx_world_order_units(phalanx_world* world,
                                                    const phalanx_unit_orders* orders) {
  return guarded([&] {
    const Use<AnyWorld> used(world);
    OfflineWorld& ordered = offline(used);
    ordered.order(read_unit_orders(struct_to_read(orders, "orders"), ordered.simulation()));
  });
}

PHALANX_API phalanx_error phalanx_world_set_bot(phalanx_world* world, int32_t team, int32_t plays) {
  return guarded([&] { offline(Use<AnyWorld>(world)).set_bot(team, plays != 0); });
}

PHALANX_API phalanx_error phalanx_world_step(phalanx_world* world) {
  return guarded([&] { offline(Use<AnyWorld>(world)).step(1, 0); });
}

PHALANX_API phalanx_error phalanx_world_step_many(phalanx_world* world, uint32_t ticks,
                                                  uint32_t flags) {
  return guarded([&] { offline(Use<AnyWorld>(world)).step(ticks, flags); });
}

PHALANX_API phalanx_error phalanx_world_reset(phalanx_world* world, uint64_t seed) {
  return guarded([&] { offline(Use<AnyWorld>(world)).reset(seed); });
}

PHALANX_API phalanx_error phalanx_world_reset_at(phalanx_world* world, uint64_t seed,
                                                 const double* positions_cm, uint32_t count) {
  return guarded([&] {
    const Use<AnyWorld> used(world);
    OfflineWorld& changed = offline(used);
    changed.reset(seed, positions_to_read(changed.scenario(), positions_cm, count));
  });
}

PHALANX_API phalanx_error phalanx_world_restore(phalanx_world* world, const void* bytes,
                                                size_t size) {
  return guarded([&] {
    const auto& first = required(static_cast<const std::uint8_t*>(bytes), "bytes");
    offline(Use<AnyWorld>(world)).restore({&first, size});
  });
}

PHALANX_API phalanx_error phalanx_world_subscribe(phalanx_world* world, int32_t team,
                                                  const phalanx_subscription* subscription) {
  return guarded(
      [&] { offline(Use<AnyWorld>(world)).subscribe(team, read_subscription(subscription)); });
}

PHALANX_API phalanx_error phalanx_world_open_frame(phalanx_world* world, phalanx_frame** frame) {
  return guarded([&] {
    phalanx_frame*& opened = cleared(frame, "frame");
    opened = open_frame(offline(Use<AnyWorld>(world)).picture());
  });
}

PHALANX_API phalanx_error phalanx_world_next_notice(phalanx_world* world, phalanx_notice* notice) {
  return guarded([&] { offline(Use<AnyWorld>(world)).notices().take_notice(notice); });
}

PHALANX_API phalanx_error phalanx_world_get_result(phalanx_world* world, phalanx_result* result) {
  return guarded([&] {
    const Use<AnyWorld> used(world);
    OfflineWorld& asked = offline(used);
    asked.notices().describe_result(asked.simulation(), asked.hashes(), result);
  });
}

}  // extern "C"
}  // namespace phalanx::capi
