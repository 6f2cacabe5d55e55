#include <array>
#include <boost/asio/write.hpp>

#include "protocol/wire/stream_decoder.h"
#include "server/host/network/transports.h"

namespace phalanx::host {
namespace {

constexpr std::size_t kTcpReadBytes = 16 << 10;
// As many buffers as Asio hands to one system call.
constexpr std::size_t kMaxPacketsPerTcpWrite = 64;

class TcpLink final : public Link {
 public:
  TcpLink(Channel channel, const LinkContext& context)
      : Link(context), channel_(std::move(channel)) {}

 private:
  void start_read() override {
    channel_.async_read_some(asio::buffer(buffer_),
                             [this, self = shared_from_this()](ErrorCode error, std::size_t size) {
                               if (error) return broke(error.message());
                               if (wants_messages()) decoder_.feed({buffer_.data(), size});
                               read_finished(size);
                             });
  }

  NextMessage next_message() override {
    if (channel_.lacks_tls()) {
      return tl::unexpected(wire::Goodbye{wire::GoodbyeReason::kNotPermitted,
                                          "this daemon speaks TLS; connect to tls://HOST:PORT"});
    }
    decoder_.set_limit(max_message_bytes());
    return decoder_.next().map_error([this](std::string cause) {
      using wire::GoodbyeReason;
      return wire::Goodbye{
          decoder_.is_too_large() ? GoodbyeReason::kMessageTooLarge : GoodbyeReason::kBadMessage,
          std::move(cause)};
    });
  }

  void start_write(const std::vector<Packet>& packets) override {
    std::vector<asio::const_buffer> buffers;
    buffers.reserve(packets.size());
    for (const Packet& packet : packets) buffers.emplace_back(packet->data(), packet->size());
    asio::async_write(channel_, buffers,
                      [this, self = shared_from_this()](ErrorCode error, std::size_t /*size*/) {
                        if (error) return broke(error.message());
                        write_finished();
                      });
  }

  std::size_t max_packets_per_write() const override { return kMaxPacketsPerTcpWrite; }

  // With TLS too. Its own closing would stop reading what the client still sends, and a message
  // that is cut short shows by its length.
  void end_output() override {
    ErrorCode ignored;
    channel_.socket().shutdown(Tcp::socket::shutdown_send, ignored);
  }

  void close_socket() override {
    ErrorCode ignored;
    channel_.socket().close(ignored);
  }

  Channel channel_;
  std::array<std::uint8_t, kTcpReadBytes> buffer_{};
  wire::StreamDecoder decoder_{kMaxHelloBytes};
};

}  // namespace

std::shared_ptr<Link> make_tcp_link(Channel channel, const LinkContext& context) {
  return std::make_shared<TcpLink>(std::move(channel), context);
}

}  // namespace phalanx::host
