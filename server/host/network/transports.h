#pragma once

// This header brings in Asio, so only the network's own source files include it.

#include <boost/asio/ip/tcp.hpp>
#include <functional>
#include <memory>

#include "server/host/network/link.h"

namespace phalanx::host {

namespace asio = boost::asio;
using Tcp = asio::ip::tcp;
using ErrorCode = boost::system::error_code;

using LinkFactory = std::function<std::shared_ptr<Link>(const LinkContext&)>;

std::shared_ptr<Link> make_tcp_link(Tcp::socket socket, const LinkContext& context);

// Answers GET and HEAD from `observer`, until the connection ends or becomes the WebSocket /stream,
// which it hands to `adopt`. It holds `ticket` until then.
void serve_http(Tcp::socket socket, NetworkObserver& observer,
                std::function<void(const LinkFactory&)> adopt, std::shared_ptr<void> ticket);

}  // namespace phalanx::host
