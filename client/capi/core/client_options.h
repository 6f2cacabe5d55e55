#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "client/capi/include/phalanx.h"
#include "client/resumable/endpoint.h"
#include "protocol/frames/subscription.h"
#include "protocol/wire/heartbeat.h"

namespace phalanx::capi {

struct ClientOptions {
  client::Endpoint endpoint;
  std::optional<wire::Duration> reconnect_timeout;  // none if it is not to reconnect
  std::string name;
  std::string token;
  std::vector<std::string> seats;
  bool starts_unready = false;
  bool is_buffered = true;
  std::int32_t threads = 0;
  frames::Subscription subscription;
};

ClientOptions read_client_options(const phalanx_client_options* given);

}  // namespace phalanx::capi
