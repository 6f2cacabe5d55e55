#include "client/capi/core/boundary.h"
#include "client/capi/core/client.h"
#include "client/capi/core/frame.h"
#include "client/capi/core/subscription.h"

namespace phalanx::capi {
extern "C" {

PHALANX_API phalanx_error phalanx_client_poll(phalanx_client* client,
                                              phalanx_client_status* status) {
  return guarded([&] { Use<Client>(client)->poll(struct_to_fill(status, "status")); });
}

PHALANX_API phalanx_error phalanx_client_next_notice(phalanx_client* client,
                                                     phalanx_notice* notice) {
  return guarded([&] { Use<Client>(client)->take_notice(notice); });
}

PHALANX_API phalanx_error phalanx_client_order(phalanx_client* client, const phalanx_order* order,
                                               uint32_t* sequence) {
  return guarded([&] {
    uint32_t& given = cleared(sequence, "sequence");
    given = Use<Client>(client)->submit(struct_to_read(order, "order"));
  });
}

PHALANX_API phalanx_error phalanx_client_set_ready(phalanx_client* client, int32_t is_ready) {
  return guarded([&] { Use<Client>(client)->request(wire::SetReady{is_ready != 0}); });
}

PHALANX_API phalanx_error phalanx_client_set_paused(phalanx_client* client, int32_t is_paused) {
  return guarded([&] { Use<Client>(client)->request(wire::SetPaused{is_paused != 0}); });
}

PHALANX_API phalanx_error phalanx_client_subscribe(phalanx_client* client,
                                                   const phalanx_subscription* subscription) {
  return guarded([&] { Use<Client>(client)->subscribe(read_subscription(subscription)); });
}

PHALANX_API phalanx_error phalanx_client_open_frame(phalanx_client* client, phalanx_frame** frame) {
  return guarded([&] {
    phalanx_frame*& opened = cleared(frame, "frame");
    opened = open_frame(Use<Client>(client)->picture());
  });
}

PHALANX_API phalanx_error phalanx_client_get_seat(phalanx_client* client, int32_t team,
                                                  phalanx_seat* seat) {
  return guarded([&] { Use<Client>(client)->describe_seat(team, struct_to_fill(seat, "seat")); });
}

PHALANX_API phalanx_error phalanx_client_get_result(phalanx_client* client,
                                                    phalanx_result* result) {
  return guarded([&] { Use<Client>(client)->describe_result(result); });
}

PHALANX_API phalanx_error phalanx_client_close(phalanx_client* client) {
  return guarded([&] { close_handle<Client>(client); });
}

}  // extern "C"
}  // namespace phalanx::capi
