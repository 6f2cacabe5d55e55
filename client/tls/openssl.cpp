#ifndef _WIN32

#include <openssl/err.h>
#include <openssl/pem.h>
#include <openssl/ssl.h>
#include <openssl/x509v3.h>

#include <array>
#include <new>

#include "client/tls/tls.h"

namespace phalanx::client {
namespace {

constexpr std::size_t kTlsRecordBytes = 16 << 10;

class OpenSslSession final : public TlsSession {
 public:
  OpenSslSession(SSL_CTX* settings, const std::string& host)
      : session_(SSL_new(settings), SSL_free) {
    SSL* const session = session_.get();
    if (session == nullptr) throw std::bad_alloc();
    SSL_set_bio(session, BIO_new(BIO_s_mem()), BIO_new(BIO_s_mem()));
    if (SSL_get_rbio(session) == nullptr || SSL_get_wbio(session) == nullptr)
      throw std::bad_alloc();
    SSL_set_connect_state(session);
    SSL_set_verify(session, SSL_VERIFY_PEER, nullptr);
    SSL_set_hostflags(session, X509_CHECK_FLAG_NO_PARTIAL_WILDCARDS);
    const bool is_address =
        X509_VERIFY_PARAM_set1_ip_asc(SSL_get0_param(session), host.c_str()) == 1;
    checks_host_ = is_address || (SSL_set1_host(session, host.c_str()) == 1 &&
                                  SSL_set_tlsext_host_name(session, host.c_str()) == 1);
  }

  bool checks_host() const { return checks_host_; }
  bool is_established() const override { return SSL_is_init_finished(session_.get()) == 1; }

  tl::expected<wire::Bytes, std::string> decrypt(std::span<const std::uint8_t> received) override {
    SSL* const session = session_.get();
    if (!received.empty())
      BIO_write(SSL_get_rbio(session), received.data(), static_cast<int>(received.size()));
    wire::Bytes plain;
    std::array<std::uint8_t, kTlsRecordBytes> record{};
    ERR_clear_error();
    for (std::size_t size = 0; SSL_read_ex(session, record.data(), record.size(), &size) == 1;) {
      plain.insert(plain.end(), record.data(), record.data() + size);
    }
    const int outcome = SSL_get_error(session, 0);
    if (outcome == SSL_ERROR_WANT_READ || outcome == SSL_ERROR_ZERO_RETURN) return plain;
    return tl::make_unexpected(describe_failure());
  }

  // It can fail only after `decrypt` has, which has said why.
  void encrypt(std::span<const std::uint8_t> plain) override {
    std::size_t written = 0;
    SSL_write_ex(session_.get(), plain.data(), plain.size(), &written);
  }

  wire::Bytes take_output() override {
    BIO* const output = SSL_get_wbio(session_.get());
    wire::Bytes bytes(BIO_ctrl_pending(output));
    std::size_t taken = 0;
    if (!bytes.empty()) BIO_read_ex(output, bytes.data(), bytes.size(), &taken);
    return bytes;
  }

 private:
  std::string describe_failure() const {
    if (const long verdict = SSL_get_verify_result(session_.get()); verdict != X509_V_OK) {
      return std::string("its certificate is not trusted: ") +
             X509_verify_cert_error_string(verdict);
    }
    const unsigned long error = ERR_peek_error();
    if (ERR_GET_REASON(error) == SSL_R_WRONG_VERSION_NUMBER) return "it does not speak TLS";
    const char* const reason = ERR_reason_error_string(error);
    return std::string("TLS failed: ") + (reason == nullptr ? "for no known reason" : reason);
  }

  std::unique_ptr<SSL, decltype(&SSL_free)> session_;
  bool checks_host_ = false;
};

// A game may exit while a connection's thread still runs, so OpenSSL must not clean up then.
void start_openssl() { OPENSSL_init_ssl(OPENSSL_INIT_NO_ATEXIT, nullptr); }

// False unless there is a certificate, and none is damaged.
bool add_certificates(X509_STORE* store, const std::string& pem) {
  const std::unique_ptr<BIO, decltype(&BIO_free)> text(
      BIO_new_mem_buf(pem.data(), static_cast<int>(pem.size())), BIO_free);
  if (store == nullptr || !text) throw std::bad_alloc();
  char no_password = '\0';  // or else OpenSSL would ask the terminal for one
  bool has_any = false;
  ERR_clear_error();
  while (X509* const certificate =
             PEM_read_bio_X509_AUX(text.get(), nullptr, nullptr, &no_password)) {
    has_any |= X509_STORE_add_cert(store, certificate) == 1;
    X509_free(certificate);
  }
  const bool has_read_all = ERR_GET_REASON(ERR_peek_last_error()) == PEM_R_NO_START_LINE;
  ERR_clear_error();
  return has_any && has_read_all;
}

}  // namespace

tl::expected<std::unique_ptr<TlsSession>, std::string> start_tls_session(
    const std::string& host, const std::string& authorities_pem) {
  start_openssl();
  const std::unique_ptr<SSL_CTX, decltype(&SSL_CTX_free)> settings(SSL_CTX_new(TLS_client_method()),
                                                                   SSL_CTX_free);
  if (!settings) return tl::make_unexpected("OpenSSL cannot be started");
  SSL_CTX_set_min_proto_version(settings.get(), TLS1_2_VERSION);
  if (authorities_pem.empty()) {
    SSL_CTX_set_default_verify_paths(settings.get());
  } else if (!add_certificates(SSL_CTX_get_cert_store(settings.get()), authorities_pem)) {
    return tl::make_unexpected("the authorities cannot be read as PEM certificates");
  }
  auto session = std::make_unique<OpenSslSession>(settings.get(), host);
  if (!session->checks_host())
    return tl::make_unexpected("no certificate can be for '" + host + "'");
  return std::unique_ptr<TlsSession>(std::move(session));
}

bool holds_certificates(const std::string& pem) {
  start_openssl();
  const std::unique_ptr<X509_STORE, decltype(&X509_STORE_free)> store(X509_STORE_new(),
                                                                      X509_STORE_free);
  return add_certificates(store.get(), pem);
}

}  // namespace phalanx::client

#endif
