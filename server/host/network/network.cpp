#include "server/host/network/network.h"

#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>
#include <csignal>
#include <list>
#include <map>
#include <thread>

#include "server/host/network/transports.h"

namespace phalanx::host {
namespace {

using NetworkClock = std::chrono::steady_clock;

constexpr auto kAcceptRetryPause = std::chrono::milliseconds(100);
constexpr auto kSweepPeriod = std::chrono::milliseconds(100);
constexpr auto kStoppingSweepPeriod = std::chrono::milliseconds(5);

wire::Address address_of(const Tcp::endpoint& endpoint) {
  return {endpoint.address().to_string(), endpoint.port()};
}

}  // namespace

class Network::Loop {
 public:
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

  void start(NetworkObserver& observer) {
    observer_ = &observer;
    signals_.add(SIGTERM);
    signals_.add(SIGINT);
    await_signal();
    for (Listener& listener : listeners_) accept(listener);
    sweep();
    thread_ = std::thread([this] { context_.run(); });
  }

  void stop(wire::Duration patience) {
    if (!thread_.joinable()) return;
    asio::post(context_, [this, patience] {
      stop_by_ = NetworkClock::now() + patience;
      for (const auto& [client, link] : links_) link->close(NetworkClock::now());
      sweep();
    });
    thread_.join();
  }

  template <class Action>
  void with_link(ClientId client, Action action) {
    asio::post(context_, [this, client, action = std::move(action)] {
      if (const auto found = links_.find(client); found != links_.end()) action(*found->second);
    });
  }

  const Traffic& traffic() const { return traffic_; }

 private:
  struct Listener {
    Protocol protocol;
    Tcp::acceptor acceptor;
    asio::steady_timer retry_timer;
  };

  void await_signal() {
    signals_.async_wait([this](ErrorCode error, int /*signal*/) {
      if (error) return;
      observer_->on_stop_signal();
      await_signal();
    });
  }

  void accept(Listener& listener) {
    listener.acceptor.async_accept([this, &listener](ErrorCode error, Tcp::socket socket) {
      if (stop_by_) return;
      if (!error) {
        serve(listener.protocol, std::move(socket));
        return accept(listener);
      }
      // Out of file descriptors, trying again at once would spin.
      listener.retry_timer.expires_after(kAcceptRetryPause);
      listener.retry_timer.async_wait([this, &listener](ErrorCode) { accept(listener); });
    });
  }

  void serve(Protocol protocol, Tcp::socket socket) {
    ErrorCode error;
    socket.set_option(Tcp::no_delay(true), error);
    const std::string origin = to_string(address_of(socket.remote_endpoint(error)));
    if (protocol == Protocol::kTcp) {
      adopt(origin, [&socket](const LinkContext& context) {
        return make_tcp_link(std::move(socket), context);
      });
    } else if (static_cast<std::size_t>(http_ticket_.use_count()) <= kMaxHttpConnections) {
      serve_http(
          std::move(socket), *observer_,
          [this, origin](const LinkFactory& make_link) { adopt(origin, make_link); }, http_ticket_);
    }
  }

  void adopt(const std::string& origin, const LinkFactory& make_link) {
    if (links_.size() >= kMaxConnections || stop_by_) return;
    const ClientId client{++last_client_};
    const auto link = make_link({client, *observer_, traffic_});
    links_.emplace(client, link);
    observer_->on_open(client, origin);
    link->resume_reading();
  }

  void sweep() {
    const auto now = NetworkClock::now();
    std::erase_if(links_, [now](const auto& entry) {
      if (!entry.second->is_done(now)) return false;
      entry.second->abort();
      return true;
    });
    if (stop_by_ && (links_.empty() || now >= *stop_by_)) return context_.stop();
    sweep_timer_.expires_after(stop_by_ ? kStoppingSweepPeriod : kSweepPeriod);
    sweep_timer_.async_wait([this](ErrorCode cancelled) {
      if (!cancelled) sweep();
    });
  }

  Traffic traffic_;
  NetworkObserver* observer_ = nullptr;
  std::shared_ptr<void> http_ticket_ = std::make_shared<int>();  // one copy for each connection

  asio::io_context context_;
  asio::signal_set signals_{context_};
  asio::steady_timer sweep_timer_{context_};
  std::list<Listener> listeners_;
  std::map<ClientId, std::shared_ptr<Link>> links_;
  std::uint32_t last_client_ = 0;
  std::optional<wire::Instant> stop_by_;
  std::thread thread_;
};

Network::Network() : loop_(std::make_unique<Loop>()) {}

Network::~Network() { stop({}); }

tl::expected<wire::Address, std::string> Network::listen(Protocol protocol,
                                                         const wire::Address& address) {
  return loop_->listen(protocol, address);
}

void Network::start(NetworkObserver& observer) { loop_->start(observer); }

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
