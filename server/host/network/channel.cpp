// All of Asio's TLS is in this one file.

#include "server/host/network/channel.h"

#include <boost/asio/post.hpp>
#include <boost/asio/read.hpp>
#include <boost/asio/ssl.hpp>
#include <boost/asio/steady_timer.hpp>
#include <optional>

#include "config/reader/file_source.h"

namespace phalanx::host {
namespace {

// No HTTP method starts with it, and no message of ours, whose sizes are multiples of four.
constexpr std::uint8_t kTlsHandshakeRecord = 22;
constexpr std::size_t kTlsHeaderBytes =
    5;  // the last two are the size of the rest, high byte first
constexpr std::size_t kMaxTlsRecordBytes = 16 << 10;

}  // namespace

class Channel::Stream : public std::enable_shared_from_this<Stream> {
 public:
  Stream(Tcp::socket accepted, TlsIdentity identity, QueueHandshake queue_handshake)
      : socket(std::move(accepted)),
        identity_(std::move(identity)),
        queue_handshake_(std::move(queue_handshake)),
        opened_(socket.get_executor(), asio::steady_timer::time_point::max()) {}

  void open() {
    if (!identity_) return finish_opening({});
    socket.async_receive(asio::buffer(&first_byte_, 1), Tcp::socket::message_peek,
                         [this, self = shared_from_this()](ErrorCode error, std::size_t /*size*/) {
                           if (error || first_byte_ != kTlsHandshakeRecord)
                             return finish_opening(error);
                           read_first_record();
                         });
  }

  // `start` is given the socket or the TLS stream over it, and `done`.
  template <class Start>
  void when_open(Start start, Completion done) {
    if (!opening_outcome_) {
      opened_.async_wait([self = shared_from_this(), start, done](ErrorCode /*cancelled*/) {
        self->when_open(start, done);
      });
    } else if (*opening_outcome_) {
      asio::post(socket.get_executor(), [error = *opening_outcome_, done] { done(error, 0); });
    } else if (tls_) {
      start(*tls_, std::move(done));
    } else {
      start(socket, std::move(done));
    }
  }

  bool lacks_tls() const { return identity_ && opening_outcome_ && !tls_; }

  Tcp::socket socket;

 private:
  // A client that stalls within it has cost no arithmetic, and takes nobody's turn.
  void read_first_record() {
    read_on_to(kTlsHeaderBytes, [this] {
      const std::size_t size = std::size_t{first_record_[3]} << 8U | first_record_[4];
      if (size > kMaxTlsRecordBytes) return finish_opening(asio::error::message_size);
      read_on_to(kTlsHeaderBytes + size, [this] { wait_for_turn(); });
    });
  }

  void read_on_to(std::size_t size, std::function<void()> then) {
    const std::size_t known = first_record_.size();
    first_record_.resize(size);
    asio::async_read(socket, asio::buffer(first_record_) + known,
                     [this, self = shared_from_this(), then = std::move(then)](
                         ErrorCode error, std::size_t /*size*/) {
                       if (error) return finish_opening(error);
                       then();
                     });
  }

  void wait_for_turn() {
    const auto self = shared_from_this();
    queue_handshake_({.is_closed = [self] { return !self->socket.is_open(); },
                      .start = [self] { self->shake_hands(); },
                      .abandon = [self] { self->finish_opening(asio::error::operation_aborted); }});
  }

  void shake_hands() {
    tls_.emplace(socket, *identity_)
        .async_handshake(asio::ssl::stream_base::server, asio::buffer(first_record_),
                         [self = shared_from_this()](ErrorCode outcome, std::size_t /*size*/) {
                           self->finish_opening(outcome);
                         });
  }

  void finish_opening(ErrorCode outcome) {
    first_record_ = std::vector<std::uint8_t>();
    opening_outcome_ = outcome;
    opened_.cancel();
  }

  TlsIdentity identity_;
  QueueHandshake queue_handshake_;
  std::uint8_t first_byte_ = 0;
  std::vector<std::uint8_t> first_record_;
  std::optional<asio::ssl::stream<Tcp::socket&>> tls_;
  std::optional<ErrorCode> opening_outcome_;
  asio::steady_timer opened_;  // never runs out; it is cancelled to wake those who wait
};

Channel::Channel(Tcp::socket socket, TlsIdentity identity, QueueHandshake queue_handshake)
    : stream_(std::make_shared<Stream>(std::move(socket), std::move(identity),
                                       std::move(queue_handshake))) {
  stream_->open();
}

bool Channel::lacks_tls() const { return stream_->lacks_tls(); }

Tcp::socket& Channel::socket() { return stream_->socket; }

void Channel::read_some(std::vector<asio::mutable_buffer> buffers, Completion done) {
  stream_->when_open(
      [buffers = std::move(buffers)](auto& layer, Completion then) {
        layer.async_read_some(buffers, std::move(then));
      },
      std::move(done));
}

void Channel::write_some(std::vector<asio::const_buffer> buffers, Completion done) {
  stream_->when_open(
      [buffers = std::move(buffers)](auto& layer, Completion then) {
        layer.async_write_some(buffers, std::move(then));
      },
      std::move(done));
}

tl::expected<TlsIdentity, std::string> load_tls_identity(const std::string& certificate_path,
                                                         const std::string& key_path) {
  const auto certificate = config::read_from_disk(certificate_path);
  if (!certificate) return tl::make_unexpected(certificate_path + ": " + certificate.error().cause);
  const auto key = config::read_from_disk(key_path);
  if (!key) return tl::make_unexpected(key_path + ": " + key.error().cause);

  auto identity = std::make_shared<asio::ssl::context>(asio::ssl::context::tls_server);
  SSL_CTX_set_min_proto_version(identity->native_handle(), TLS1_2_VERSION);
  // Otherwise OpenSSL asks the terminal for a locked key's password.
  identity->set_password_callback([](auto... /*request*/) { return std::string(); });
  ErrorCode error;
  identity->use_certificate_chain(asio::buffer(certificate->text), error);
  if (error)
    return tl::make_unexpected(certificate_path +
                               ": no usable PEM certificate: " + error.message());
  identity->use_private_key(asio::buffer(key->text), asio::ssl::context::pem, error);
  if (error || SSL_CTX_check_private_key(identity->native_handle()) != 1) {
    return tl::make_unexpected(key_path + ": not the private key of " + certificate_path +
                               ", in PEM and with no password");
  }
  return identity;
}

}  // namespace phalanx::host
