#include "server/host/network/network.h"

#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <cassert>
#include <future>
#include <list>
#include <thread>

#include "server/host/network/connections.h"
#include "server/host/network/transports.h"

namespace phalanx::host {
namespace {

using NetworkClock = std::chrono::steady_clock;

constexpr auto kAcceptRetryPause = std::chrono::milliseconds(100);
constexpr auto kSweepPeriod = std::chrono::milliseconds(100);
constexpr auto kGoodbyePatience = std::chrono::milliseconds(100);
constexpr auto kStoppingSweepPeriod = std::chrono::milliseconds(5);

wire::Address address_of(const Tcp::endpoint& endpoint) {
  return {endpoint.address().to_string(), endpoint.port()};
}

}  // namespace

class Network::Loop {
 public:
  Loop(ConnectionLimits limits, TlsIdentity tls)
      : limits_(std::move(limits)), tls_(std::move(tls)) {}

  tl::expected<wire::Address, std::string> listen(Protocol protocol, const wire::Address& address) {
    try {
      const auto found =
          Tcp::resolver(context_).resolve(address.host, std::to_string(address.port));
      // This constructor sets SO_REUSEADDR, so that a restarted daemon gets its port back at once.
      Tcp::acceptor acceptor(context_, found.begin()->endpoint());
      listeners_.push_back({protocol, std::move(acceptor), asio::steady_timer(context_)});
      return address_of(listeners_.back().acceptor.local_endpoint());
    } catch (const boost::system::system_error& error) {
      return tl::make_unexpected("cannot listen on " + to_string(address) + ": " +
                                 error.code().message());
    }
  }

  void start(RequestHandler& handler) {
    assert(!thread_.joinable());
    handler_ = &handler;
    accept_all(Protocol::kHttp);
    sweep();
    thread_ = std::thread([this] { context_.run(); });
  }

  void welcome(ClientObserver& observer) {
    asio::post(context_, [this, &observer] {
      assert(handler_ != nullptr);
      if (connections_) return connections_->set_observer(observer);
      connections_.emplace(limits_, *handler_, observer, traffic_, NetworkClock::now());
      accept_all(Protocol::kTcp);
    });
  }

  void part_with_clients() {
    assert(thread_.joinable());
    const auto parted = std::make_shared<std::promise<void>>();
    const std::future<void> has_parted = parted->get_future();
    asio::post(context_, [this, parted] {
      if (connections_) connections_->part_with_observer(NetworkClock::now() + kGoodbyePatience);
      parted->set_value();
    });
    has_parted.wait();
  }

  void stop(wire::Duration patience) {
    if (!thread_.joinable()) return;
    asio::post(context_, [this, patience] {
      const auto now = NetworkClock::now();
      stop_by_ = now + patience;
      if (connections_) connections_->close_all(now + kGoodbyePatience);
      sweep();
    });
    thread_.join();
  }

  template <class Action>
  void with_link(ClientId client, Action action) {
    asio::post(context_, [this, client, action = std::move(action)] {
      if (Link* link = connections_ ? connections_->find(client) : nullptr) action(*link);
    });
  }

  const Traffic& traffic() const { return traffic_; }

 private:
  struct Listener {
    Protocol protocol;
    Tcp::acceptor acceptor;
    asio::steady_timer retry_timer;
  };

  void accept_all(Protocol protocol) {
    for (Listener& listener : listeners_) {
      if (listener.protocol == protocol) accept(listener);
    }
  }

  void accept(Listener& listener) {
    listener.acceptor.async_accept([this, &listener](ErrorCode error, Tcp::socket socket) {
      if (stop_by_) return;
      if (!error) {
        serve(listener.protocol, std::move(socket));
        return accept(listener);
      }
      // Out of file descriptors, trying again at once would spin.
      handler_->on_accept_failure(error.message());
      listener.retry_timer.expires_after(kAcceptRetryPause);
      listener.retry_timer.async_wait([this, &listener](ErrorCode) { accept(listener); });
    });
  }

  void serve(Protocol protocol, Tcp::socket socket) {
    ErrorCode error;
    socket.set_option(Tcp::no_delay(true), error);
    const wire::Address peer = address_of(socket.remote_endpoint(error));
    if (error) return;  // it has gone already
    const auto adopt = [this, peer](const std::string& forwarded_for,
                                    const LinkFactory& make_link) {
      if (stop_by_ || !connections_) return;
      connections_->adopt(identify(peer, forwarded_for, limits_.trusted_proxies), make_link,
                          NetworkClock::now());
    };
    if (protocol == Protocol::kHttp) {
      const auto take_turn = [this, peer](const std::string& forwarded_for) {
        return http_.take_turn(identify(peer, forwarded_for, limits_.trusted_proxies),
                               NetworkClock::now());
      };
      return http_.add(
          identify(peer, "", {}),
          serve_http(context_, open_channel(std::move(socket), peer), *handler_, adopt, take_turn));
    }
    adopt("", [this, &socket, &peer](const LinkContext& context) {
      return make_tcp_link(open_channel(std::move(socket), peer), context);
    });
  }

  Channel open_channel(Tcp::socket socket, const wire::Address& peer) {
    return {std::move(socket), tls_,
            [this, group = identify(peer, "", {}).group](PendingHandshake handshake) {
              handshakes_.add(group, std::move(handshake));
              start_handshakes();
            }};
  }

  void start_handshakes() {
    const std::optional<wire::Instant> next = handshakes_.advance(NetworkClock::now());
    if (!next) return;
    handshake_timer_.expires_at(*next);
    handshake_timer_.async_wait([this](ErrorCode cancelled) {
      if (!cancelled) start_handshakes();
    });
  }

  void sweep() {
    const auto now = NetworkClock::now();
    if (connections_) connections_->sweep(now);
    http_.sweep(now);
    traffic_.http_connections = http_.size();
    sweep_timer_.expires_after(stop_by_ ? kStoppingSweepPeriod : kSweepPeriod);
    // Stopping waits for one more sweep, so that the last HTTP answers are written.
    const bool is_last = stop_by_ && (!connections_ || connections_->empty() || now >= *stop_by_);
    sweep_timer_.async_wait([this, is_last](ErrorCode cancelled) {
      if (is_last) return context_.stop();
      if (!cancelled) sweep();
    });
  }

  ConnectionLimits limits_;
  TlsIdentity tls_;
  Traffic traffic_;
  RequestHandler* handler_ = nullptr;

  asio::io_context context_;
  asio::steady_timer sweep_timer_{context_};
  asio::steady_timer handshake_timer_{context_};
  HandshakeQueue handshakes_;
  std::list<Listener> listeners_;
  HttpPool http_{limits_};
  std::optional<Connections> connections_;
  std::optional<wire::Instant> stop_by_;
  std::thread thread_;
};

Network::Network(ConnectionLimits limits, TlsIdentity tls)
    : loop_(std::make_unique<Loop>(std::move(limits), std::move(tls))) {}

Network::~Network() { stop({}); }

tl::expected<wire::Address, std::string> Network::listen(Protocol protocol,
                                                         const wire::Address& address) {
  return loop_->listen(protocol, address);
}

void Network::start(RequestHandler& handler) { loop_->start(handler); }

void Network::welcome(ClientObserver& observer) { loop_->welcome(observer); }

void Network::part_with_clients() { loop_->part_with_clients(); }

void Network::stop(wire::Duration patience) { loop_->stop(patience); }

void Network::send(ClientId client, Packet packet) {
  loop_->with_link(client, [packet = std::move(packet)](Link& link) { link.send(packet, false); });
}

void Network::send_frame(ClientId client, Packet packet) {
  loop_->with_link(client, [packet = std::move(packet)](Link& link) { link.send(packet, true); });
}

void Network::resume_reading(ClientId client) {
  loop_->with_link(client, [](Link& link) { link.resume_reading(); });
}

void Network::close(ClientId client, wire::Duration patience) {
  loop_->with_link(client, [patience](Link& link) { link.close(NetworkClock::now() + patience); });
}

const Traffic& Network::traffic() const { return loop_->traffic(); }

}  // namespace phalanx::host
