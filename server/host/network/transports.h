#pragma once

// This header brings in Asio, so only the network's own source files include it.

#include <boost/asio/io_context.hpp>
#include <functional>
#include <memory>

#include "server/host/network/channel.h"
#include "server/host/network/http_pool.h"
#include "server/host/network/link.h"

namespace phalanx::host {

std::shared_ptr<Link> make_tcp_link(Channel channel, const LinkContext& context);

// Takes a WebSocket, with the X-Forwarded-For header of its request.
using AdoptWebSocket = std::function<void(const std::string& forwarded_for, const LinkFactory&)>;

// Whether a request with this X-Forwarded-For header may be answered now.
using TakeTurn = std::function<bool(const std::string& forwarded_for)>;

// Passes requests to `handler`, until the connection ends or becomes the WebSocket /stream.
std::shared_ptr<HttpConnection> serve_http(asio::io_context& context, Channel channel,
                                           RequestHandler& handler, AdoptWebSocket adopt,
                                           TakeTurn take_turn);

}  // namespace phalanx::host
