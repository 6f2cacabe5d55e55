#include "client/capi/core/client_options.h"

#include <utility>

#include "client/capi/core/boundary.h"
#include "client/capi/core/orders.h"
#include "client/capi/core/subscription.h"
#include "client/resumable/resumable_connection.h"
#include "protocol/wire/codec.h"

namespace phalanx::capi {
namespace {

client::Endpoint read_endpoint(const phalanx_client_options& options) {
  if (options.address == nullptr) fail_on_null("address");
  const std::string address = read_text(options.address, wire::kMaxTextBytes, "address");
  const std::string path = read_text(options.ca_file, wire::kMaxTextBytes, "ca_file");
  std::string pem = read_text(options.ca_pem, client::kMaxAuthoritiesBytes, "ca_pem");
  if (!path.empty()) {
    if (!pem.empty()) throw Failure(PHALANX_ERROR_ARGUMENT, "give ca_file or ca_pem, but not both");
    pem = value_or_fail(client::read_authorities(path), PHALANX_ERROR_IO);
  }
  return value_or_fail(client::parse_endpoint(address, std::move(pem)), PHALANX_ERROR_ARGUMENT);
}

std::optional<wire::Duration> read_reconnect_timeout(const phalanx_client_options& options) {
  const std::chrono::milliseconds timeout(options.reconnect_timeout_ms);
  if (timeout > client::kMaxReconnectTimeout) {
    throw Failure(PHALANX_ERROR_ARGUMENT, "reconnect_timeout_ms is more than a day");
  }
  if ((options.flags & PHALANX_CLIENT_FLAG_RECONNECT) == 0) return std::nullopt;
  return options.reconnect_timeout_ms == 0 ? client::kDefaultReconnectTimeout : timeout;
}

}  // namespace

ClientOptions read_client_options(const phalanx_client_options* given) {
  constexpr std::uint32_t kKnownFlags =
      PHALANX_CLIENT_FLAG_UNREADY | PHALANX_CLIENT_FLAG_UNBUFFERED | PHALANX_CLIENT_FLAG_RECONNECT;
  const phalanx_client_options options =
      read_grown(given, offsetof(phalanx_client_options, ca_file), "options");
  check_flags(options.flags, kKnownFlags, "the options' flags");
  check_flags(options.reserved, 0, "the options' reserved member");
  ClientOptions read;
  read.endpoint = read_endpoint(options);
  read.reconnect_timeout = read_reconnect_timeout(options);
  read.name = read_text(options.name, wire::kMaxTextBytes, "name");
  read.token = read_text(options.token, wire::kMaxTextBytes, "token");
  read.seats = read_texts(options.seats, options.seat_count, kMostTeams, "seats");
  read.starts_unready = (options.flags & PHALANX_CLIENT_FLAG_UNREADY) != 0;
  read.is_buffered = (options.flags & PHALANX_CLIENT_FLAG_UNBUFFERED) == 0;
  read.threads = options.threads;
  if (options.subscription != nullptr) read.subscription = read_subscription(options.subscription);
  return read;
}

}  // namespace phalanx::capi
