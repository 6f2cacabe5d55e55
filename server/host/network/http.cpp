// All of Beast is in this one file, because it is slow to compile.

#include <boost/asio/post.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>
#include <boost/beast/websocket/stream.hpp>
#include <cassert>

#include "server/host/network/transports.h"

namespace phalanx::host {

namespace beast = boost::beast;

// Beast finds these two by their names, to end a WebSocket.
void beast_close_socket(Channel& channel) { beast::close_socket(channel.socket()); }

template <class Handler>
void async_teardown(beast::role_type role, Channel& channel, Handler&& handler) {
  beast::websocket::async_teardown(role, channel.socket(), std::forward<Handler>(handler));
}

namespace {

namespace http = beast::http;
using WebSocket = beast::websocket::stream<Channel, /*deflateSupported=*/false>;

// Browsers send every cookie that any other program on localhost has set.
constexpr std::uint32_t kMaxHeaderBytes = 32 << 10;
// No route takes a body, but tools send a small one with a POST.
constexpr std::uint32_t kMaxBodyBytes = 4 << 10;
constexpr std::size_t kWebSocketReadBytes = 16 << 10;
// A download has the handshake timeout for each slice, and not for the whole.
constexpr std::size_t kFileSliceBytes = 128 << 10;

class WebSocketLink final : public Link {
 public:
  WebSocketLink(std::shared_ptr<WebSocket> stream, const LinkContext& context)
      : Link(context), stream_(std::move(stream)) {
    stream_->binary(true);
    stream_->auto_fragment(false);
    stream_->read_message_max(0);  // Beast's own limit would close without a Goodbye
  }

 private:
  // In pieces, so that memory grows with what has come and not with what a frame declares.
  void start_read() override {
    if (!wants_messages()) buffer_.clear();
    stream_->async_read_some(
        buffer_, kWebSocketReadBytes,
        Completion([this, self = shared_from_this()](ErrorCode error, std::size_t size) {
          if (error) return broke(error.message());
          has_whole_message_ = stream_->is_message_done();
          read_finished(size);
        }));
  }

  NextMessage next_message() override {
    using wire::GoodbyeReason;
    if (buffer_.size() > wire::kPrefixBytes + max_message_bytes()) {
      return tl::unexpected(wire::Goodbye{
          GoodbyeReason::kMessageTooLarge,
          "a message is too large; the limit is " + std::to_string(max_message_bytes())});
    }
    if (!std::exchange(has_whole_message_, false)) return std::optional<wire::Message>{};
    auto message =
        wire::decode({static_cast<const std::uint8_t*>(buffer_.data().data()), buffer_.size()});
    buffer_.clear();
    if (!message) return tl::unexpected(wire::Goodbye{GoodbyeReason::kBadMessage, message.error()});
    return std::optional(std::move(*message));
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

  void close_socket() override {
    ErrorCode ignored;
    stream_->next_layer().socket().close(ignored);
  }

  std::shared_ptr<WebSocket> stream_;
  beast::flat_buffer buffer_;
  bool has_whole_message_ = false;
};

using Request = http::request<http::string_body>;

// A header that comes several times is one list.
std::string header_of(const Request& request, const char* name) {
  std::string text;
  for (auto [field, end] = request.equal_range(name); field != end; ++field) {
    text += (text.empty() ? "" : ",") + std::string(field->value());
  }
  return text;
}

HttpRequest summary_of(const Request& request) {
  const bool is_head = request.method() == http::verb::head;
  return {.method = is_head ? "GET" : std::string(request.method_string()),
          .target = std::string(request.target()),
          .host = header_of(request, "Host"),
          .origin = header_of(request, "Origin"),
          .authorization = header_of(request, "Authorization"),
          .is_forwarded = request.count("X-Forwarded-For") + request.count("Forwarded") > 0};
}

// As a connection's first request, these never wait behind their address's others.
bool is_urgent(const HttpRequest& request) {
  const std::string_view path = request.path();
  return path == "/healthz" || path == "/readyz" || path == "/stream";
}

// These need no token and show no secret, so a probe or a scrape need not speak TLS.
bool is_for_monitoring(const HttpRequest& request) {
  const std::string_view path = request.path();
  return path == "/healthz" || path == "/readyz" || path == "/metrics";
}

class HttpSession final : public HttpConnection, public std::enable_shared_from_this<HttpSession> {
 public:
  HttpSession(asio::io_context& context, Channel channel, RequestHandler& handler,
              AdoptWebSocket adopt, TakeTurn take_turn)
      : context_(context),
        stream_(std::make_shared<WebSocket>(std::move(channel))),
        handler_(handler),
        adopt_(std::move(adopt)),
        take_turn_(std::move(take_turn)) {}

  wire::Instant waiting_since() const override { return waiting_since_; }
  bool is_done() const override { return is_done_; }

  void retry() override {
    if (!awaits_turn_ || !take_turn_(forwarded_for())) return;
    awaits_turn_ = false;
    answer(summary_of(parser_->get()));
  }

  void abort() override {
    ErrorCode ignored;
    if (!std::exchange(is_done_, true)) stream_->next_layer().socket().close(ignored);
  }

  void read_request() {
    waiting_since_ = std::chrono::steady_clock::now();
    parser_.emplace();
    parser_->header_limit(kMaxHeaderBytes);
    parser_->body_limit(kMaxBodyBytes);
    http::async_read(stream_->next_layer(), buffer_, *parser_,
                     Completion([self = shared_from_this()](ErrorCode error, std::size_t /*size*/) {
                       if (error || self->is_done_) return self->abort();
                       self->take_request();
                     }));
  }

 private:
  std::string forwarded_for() const { return header_of(parser_->get(), "X-Forwarded-For"); }

  void take_request() {
    assert(!awaits_turn_);  // the next request is read only after an answer
    const HttpRequest request = summary_of(parser_->get());
    if (!std::exchange(has_asked_, true) && is_urgent(request)) return answer(request);
    awaits_turn_ = true;
    retry();
  }

  void answer(const HttpRequest& request) {
    if (stream_->next_layer().lacks_tls() && !is_for_monitoring(request)) {
      return reply({.status = 400, .body = "this port speaks TLS; use https://\n"});
    }
    if (request.path() != "/stream") return handler_.on_request(request, responder());
    if (!beast::websocket::is_upgrade(parser_->get())) {
      return reply({.status = 426, .body = "/stream is a WebSocket\n"});
    }
    if (auto refusal = handler_.check_upgrade(request)) return reply(std::move(*refusal));
    stream_->async_accept(parser_->get(), [self = shared_from_this()](ErrorCode error) {
      if (error || self->is_done_) return self->abort();
      self->is_done_ = true;
      self->adopt_(self->forwarded_for(), [stream = self->stream_](const LinkContext& context) {
        return std::make_shared<WebSocketLink>(stream, context);
      });
    });
  }

  Respond responder() {
    return [weak = weak_from_this(), &context = context_](HttpReply content) {
      asio::post(context, [weak, content = std::move(content)]() mutable {
        if (const auto self = weak.lock()) self->reply(std::move(content));
      });
    };
  }

  void reply(HttpReply content) {
    const Request& request = parser_->get();
    response_ = {};
    response_.version(request.version());
    response_.result(content.status);
    response_.set(http::field::content_type, content.content_type);
    response_.set(http::field::cache_control,
                  content.lasting_file ? "max-age=31536000, immutable" : "no-cache");
    if (!content.allow.empty()) response_.set(http::field::allow, content.allow);
    if (content.status == 401) response_.set(http::field::www_authenticate, "Bearer");
    response_.set("Content-Security-Policy", std::string(content.content_security_policy));
    response_.set("X-Content-Type-Options", "nosniff");
    response_.keep_alive(request.keep_alive());
    response_.content_length((content.lasting_file ? *content.lasting_file : content.body).size());
    if (request.method() != http::verb::head) {
      response_.body() = std::move(content.body);
      file_ = std::move(content.lasting_file);
    }
    unsent_ = file_ ? asio::buffer(*file_) : asio::const_buffer();
    http::async_write(stream_->next_layer(), response_, send_the_rest());
  }

  Completion send_the_rest() {
    return [this, self = shared_from_this()](ErrorCode error, std::size_t /*size*/) {
      if (error || is_done_) return abort();
      if (unsent_.size() == 0) {
        file_.reset();
        return response_.keep_alive() ? read_request() : abort();
      }
      waiting_since_ = std::chrono::steady_clock::now();
      const asio::const_buffer slice = asio::buffer(unsent_, kFileSliceBytes);
      unsent_ += slice.size();
      asio::async_write(stream_->next_layer(), slice, send_the_rest());
    };
  }

  asio::io_context& context_;
  std::shared_ptr<WebSocket> stream_;  // plain HTTP runs on its socket
  RequestHandler& handler_;
  AdoptWebSocket adopt_;
  TakeTurn take_turn_;
  wire::Instant waiting_since_;
  bool awaits_turn_ = false;  // with the request in parser_
  bool has_asked_ = false;
  bool is_done_ = false;

  beast::flat_buffer buffer_{kMaxHeaderBytes + kMaxBodyBytes};
  std::optional<http::request_parser<http::string_body>> parser_;
  http::response<http::string_body> response_;
  std::shared_ptr<const std::string> file_;  // which follows response_
  asio::const_buffer unsent_;
};

}  // namespace

std::shared_ptr<HttpConnection> serve_http(asio::io_context& context, Channel channel,
                                           RequestHandler& handler, AdoptWebSocket adopt,
                                           TakeTurn take_turn) {
  auto session = std::make_shared<HttpSession>(context, std::move(channel), handler,
                                               std::move(adopt), std::move(take_turn));
  session->read_request();
  return session;
}

}  // namespace phalanx::host
