// All of Beast is in this one file, because it is slow to compile.

#include <boost/asio/steady_timer.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>
#include <boost/beast/websocket/stream.hpp>

#include "client/web/assets.h"
#include "server/host/network/transports.h"

namespace phalanx::host {
namespace {

namespace beast = boost::beast;
namespace http = beast::http;
using WebSocket = beast::websocket::stream<Tcp::socket, /*deflateSupported=*/false>;
// One handler type keeps Beast from compiling each operation once for every lambda.
using Completion = std::function<void(ErrorCode, std::size_t)>;

constexpr auto kRequestTimeout = std::chrono::seconds(20);
// Browsers send every cookie that any other program on localhost has set.
constexpr std::uint32_t kMaxHeaderBytes = 32 << 10;

class WebSocketLink final : public Link {
 public:
  WebSocketLink(std::shared_ptr<WebSocket> stream, const LinkContext& context)
      : Link(context), stream_(std::move(stream)) {
    stream_->binary(true);
    stream_->auto_fragment(false);
    stream_->read_message_max(wire::kPrefixBytes + wire::kMaxClientMessageBytes);
  }

  void abort() override {
    ErrorCode ignored;
    stream_->next_layer().close(ignored);
  }

 private:
  void start_read() override {
    stream_->async_read(
        buffer_, Completion([this, self = shared_from_this()](ErrorCode error, std::size_t size) {
          if (error) return broke(error.message());
          if (wants_messages()) deliver_buffer();
          buffer_.clear();
          read_finished(size);
        }));
  }

  void deliver_buffer() {
    auto message =
        wire::decode({static_cast<const std::uint8_t*>(buffer_.data().data()), buffer_.size()});
    if (!message) return reject(message.error());
    deliver(std::move(*message));
  }

  void start_write(const std::vector<Packet>& packets) override {
    stream_->async_write(
        asio::buffer(*packets.front()),
        Completion([this, self = shared_from_this()](ErrorCode error, std::size_t /*size*/) {
          if (error) return broke(error.message());
          write_finished();
        }));
  }

  std::size_t max_packets_per_write() const override { return 1; }

  void end_output() override {
    stream_->async_close(
        beast::websocket::close_code::normal,
        [this, self = shared_from_this()](ErrorCode /*error*/) { broke("closed"); });
  }

  std::shared_ptr<WebSocket> stream_;
  beast::flat_buffer buffer_;
};

class HttpSession : public std::enable_shared_from_this<HttpSession> {
 public:
  HttpSession(Tcp::socket socket, NetworkObserver& observer,
              std::function<void(const LinkFactory&)> adopt, std::shared_ptr<void> ticket)
      : stream_(std::make_shared<WebSocket>(std::move(socket))),
        timer_(stream_->get_executor()),
        observer_(observer),
        adopt_(std::move(adopt)),
        ticket_(std::move(ticket)) {}

  void read_request() {
    restart_timer();
    parser_.emplace();
    parser_->header_limit(kMaxHeaderBytes);
    http::async_read_header(
        stream_->next_layer(), buffer_, *parser_,
        Completion([self = shared_from_this()](ErrorCode error, std::size_t /*size*/) {
          if (!error) self->answer();
        }));
  }

 private:
  void restart_timer() {
    timer_.expires_after(kRequestTimeout);
    timer_.async_wait([weak = weak_from_this()](ErrorCode cancelled) {
      const auto self = weak.lock();
      if (!cancelled && self && self->stream_) self->stream_->next_layer().close(cancelled);
    });
  }

  void answer() {
    const auto& request = parser_->get();
    const std::string_view target(request.target().data(), request.target().size());
    if (request.method() != http::verb::get && request.method() != http::verb::head) {
      return reply({.status = 405, .body = "only GET and HEAD are served\n"});
    }
    if (target.substr(0, target.find('?')) != "/stream") {
      return reply(observer_.on_http_get(target));
    }
    if (!beast::websocket::is_upgrade(request)) {
      return reply({.status = 426, .body = "/stream is a WebSocket\n"});
    }
    stream_->async_accept(request, [self = shared_from_this()](ErrorCode error) {
      if (error) return;
      self->adopt_([stream = std::move(self->stream_)](const LinkContext& context) {
        return std::make_shared<WebSocketLink>(stream, context);
      });
    });
  }

  void reply(HttpReply content) {
    const auto& request = parser_->get();
    response_ = {};
    response_.version(request.version());
    response_.result(content.status);
    response_.set(http::field::content_type, content.content_type);
    response_.set(http::field::cache_control, "no-cache");
    response_.set(http::field::allow, "GET, HEAD");
    response_.set("Content-Security-Policy", std::string(web::kContentSecurityPolicy));
    response_.set("X-Content-Type-Options", "nosniff");
    response_.keep_alive(request.keep_alive() && parser_->is_done());  // a body is never read
    response_.content_length(content.body.size());
    if (request.method() != http::verb::head) response_.body() = std::move(content.body);
    http::async_write(
        stream_->next_layer(), response_,
        Completion([self = shared_from_this()](ErrorCode error, std::size_t /*size*/) {
          if (!error && self->response_.keep_alive()) self->read_request();
        }));
  }

  std::shared_ptr<WebSocket> stream_;  // plain HTTP runs on its socket
  asio::steady_timer timer_;
  NetworkObserver& observer_;
  std::function<void(const LinkFactory&)> adopt_;
  std::shared_ptr<void> ticket_;

  beast::flat_buffer buffer_;
  std::optional<http::request_parser<http::empty_body>> parser_;
  http::response<http::string_body> response_;
};

}  // namespace

void serve_http(Tcp::socket socket, NetworkObserver& observer,
                std::function<void(const LinkFactory&)> adopt, std::shared_ptr<void> ticket) {
  std::make_shared<HttpSession>(std::move(socket), observer, std::move(adopt), std::move(ticket))
      ->read_request();
}

}  // namespace phalanx::host
