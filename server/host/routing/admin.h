#pragma once

#include <functional>
#include <tl/expected.hpp>

#include "server/host/network/observer.h"
#include "server/host/outputs/documents.h"
#include "server/match/session.h"

// The routes under /admin/, for a request that the access policy has let through.
namespace phalanx::host {

// What a request asks for, to be done on the session's thread.
using AdminCall = std::function<HttpReply(match::Session&, const MatchLabel&, wire::Instant)>;

// Or else the answer to a request that makes no sense.
tl::expected<AdminCall, HttpReply> parse_admin_call(const HttpRequest& request);

// `error` is a stable name, and `detail` is for a person.
HttpReply admin_error(unsigned status, std::string_view error, std::string_view detail);

}  // namespace phalanx::host
