#include "client/capi/core/boundary.h"
#include "client/capi/simulation/learning/batch.h"
#include "client/capi/simulation/worlds.h"

// The C functions of batches.
namespace phalanx::capi {

extern "C" {

PHALANX_API phalanx_error phalanx_batch_open(phalanx_world* world,
                                             const phalanx_batch_options* options,
                                             phalanx_batch** batch) {
  return guarded([&] {
    phalanx_batch*& opened = cleared(batch, "batch");
    const Use<AnyWorld> used(world);
    opened = open_handle<Batch>(*used->scene().context(), used->commands().bot_teams,
                                struct_to_read(options, "options"));
  });
}

PHALANX_API phalanx_error phalanx_batch_get_arrays(phalanx_batch* batch,
                                                   phalanx_batch_arrays* arrays) {
  return guarded([&] {
    phalanx_batch_arrays& out = struct_to_fill(arrays, "arrays");
    out = Use<Batch>(batch)->arrays();
  });
}

PHALANX_API phalanx_error phalanx_batch_step(phalanx_batch* batch,
                                             const phalanx_batch_input* input) {
  return guarded([&] { Use<Batch>(batch)->step(struct_to_read(input, "input")); });
}

PHALANX_API phalanx_error phalanx_batch_reset(phalanx_batch* batch,
                                              const phalanx_batch_start* start) {
  return guarded([&] { Use<Batch>(batch)->reset(struct_to_read(start, "start")); });
}

PHALANX_API phalanx_error phalanx_batch_order(phalanx_batch* batch, uint32_t number,
                                              const phalanx_order* order) {
  return guarded([&] { Use<Batch>(batch)->episode(number).order(struct_to_read(order, "order")); });
}

PHALANX_API phalanx_error phalanx_batch_open_world(phalanx_batch* batch, uint32_t number,
                                                   phalanx_world** world) {
  return guarded([&] {
    phalanx_world*& opened = cleared(world, "world");
    const Use<Batch> used(batch);
    const Episode& episode = used->episode(number);
    opened =
        open_handle<FrozenWorld>(episode.scene().frozen(std::nullopt), episode.commands().history);
  });
}

PHALANX_API phalanx_error phalanx_batch_close(phalanx_batch* batch) {
  return guarded([&] { close_handle<Batch>(batch); });
}

}  // extern "C"
}  // namespace phalanx::capi
