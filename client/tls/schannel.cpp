#ifdef _WIN32

// Each needs those before it.
// clang-format off
#define SECURITY_WIN32
#include <winsock2.h>
#include <ws2tcpip.h>
#include <wincrypt.h>
#include <security.h>
#include <schannel.h>
// clang-format on

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdio>
#include <string_view>
#include <utility>

#include "client/tls/tls.h"

namespace phalanx::client {
namespace {

// Frees a handle of Windows's with the function that belongs to it.
template <auto Free>
struct FreeWith {
  template <class Handle>
  void operator()(Handle* handle) const {
    Free(handle);
  }
};

void close_store(HCERTSTORE store) { CertCloseStore(store, 0); }

using CertificateStore = std::unique_ptr<void, FreeWith<close_store>>;
using ChainEngine = std::unique_ptr<void, FreeWith<CertFreeCertificateChainEngine>>;
using Certificate = std::unique_ptr<const CERT_CONTEXT, FreeWith<CertFreeCertificateContext>>;
using Chain = std::unique_ptr<const CERT_CHAIN_CONTEXT, FreeWith<CertFreeCertificateChain>>;

std::string describe_code(unsigned long code) {
  std::array<char, 32> text{};
  std::snprintf(text.data(), text.size(), "Windows error 0x%08lx", code);
  return text.data();
}

// Null unless there is a certificate, and none is damaged.
CertificateStore read_certificates(const std::string& pem) {
  constexpr std::string_view kBegin = "-----BEGIN CERTIFICATE-----";
  constexpr std::string_view kEnd = "-----END CERTIFICATE-----";
  std::size_t begin = pem.find(kBegin);
  CertificateStore store(CertOpenStore(CERT_STORE_PROV_MEMORY, 0, 0, 0, nullptr));
  if (!store || begin == std::string::npos) return nullptr;
  for (; begin != std::string::npos; begin = pem.find(kBegin, begin)) {
    begin += kBegin.size();
    const std::size_t end = pem.find(kEnd, begin);
    if (end == std::string::npos) return nullptr;
    const std::string base64 = pem.substr(begin, end - begin);
    wire::Bytes der(base64.size());
    auto size = static_cast<DWORD>(der.size());
    if (!CryptStringToBinaryA(base64.c_str(), 0, CRYPT_STRING_BASE64, der.data(), &size, nullptr,
                              nullptr) ||
        !CertAddEncodedCertificateToStore(store.get(), X509_ASN_ENCODING, der.data(), size,
                                          CERT_STORE_ADD_ALWAYS, nullptr)) {
      return nullptr;
    }
  }
  return store;
}

// With no `authorities`, the system's.
Chain build_chain(const CERT_CONTEXT& certificate, HCERTSTORE authorities, ChainEngine& engine) {
  if (authorities != nullptr) {
    // Its size in Windows 7, which every later Windows takes. Wine takes no larger one.
    CERT_CHAIN_ENGINE_CONFIG config{.cbSize = offsetof(CERT_CHAIN_ENGINE_CONFIG, dwExclusiveFlags),
                                    .hExclusiveRoot = authorities};
    HCERTCHAINENGINE created = nullptr;
    if (!CertCreateCertificateChainEngine(&config, &created)) return nullptr;
    engine.reset(created);
  }
  std::string purpose = szOID_PKIX_KP_SERVER_AUTH;
  char* purposes = purpose.data();
  CERT_CHAIN_PARA wanted{.cbSize = sizeof wanted,
                         .RequestedUsage = {USAGE_MATCH_TYPE_AND, {1, &purposes}}};
  const CERT_CHAIN_CONTEXT* chain = nullptr;
  CertGetCertificateChain(engine.get(), &certificate, nullptr, certificate.hCertStore, &wanted, 0,
                          nullptr, &chain);
  return Chain(chain);
}

// Empty for a name.
wire::Bytes parse_ip_address(const std::string& host) {
  wire::Bytes address(sizeof(in6_addr));
  if (inet_pton(AF_INET6, host.c_str(), address.data()) == 1) return address;
  address.resize(sizeof(in_addr));
  return inet_pton(AF_INET, host.c_str(), address.data()) == 1 ? address : wire::Bytes();
}

// Not every Windows looks at a certificate's IP addresses by itself.
bool lists_ip_address(const CERT_CONTEXT& certificate, const wire::Bytes& address) {
  const CERT_INFO& info = *certificate.pCertInfo;
  const CERT_EXTENSION* const extension =
      CertFindExtension(szOID_SUBJECT_ALT_NAME2, info.cExtension, info.rgExtension);
  CERT_ALT_NAME_INFO* names = nullptr;
  DWORD size = 0;
  if (extension == nullptr ||
      !CryptDecodeObjectEx(X509_ASN_ENCODING, X509_ALTERNATE_NAME, extension->Value.pbData,
                           extension->Value.cbData, CRYPT_DECODE_ALLOC_FLAG, nullptr, &names,
                           &size)) {
    return false;
  }
  const std::unique_ptr<void, FreeWith<LocalFree>> owned(names);
  return std::ranges::any_of(
      std::span(names->rgAltEntry, names->cAltEntry), [&](const CERT_ALT_NAME_ENTRY& name) {
        return name.dwAltNameChoice == CERT_ALT_NAME_IP_ADDRESS &&
               std::ranges::equal(std::span(name.IPAddress.pbData, name.IPAddress.cbData), address);
      });
}

// Windows's own rules for a TLS server. With no `name`, all but the one about its name.
DWORD find_policy_error(const CERT_CHAIN_CONTEXT& chain, const std::string& name) {
  constexpr DWORD kIgnoreName = 0x1000;  // SECURITY_FLAG_IGNORE_CERT_CN_INVALID of wininet.h
  std::wstring wide_name(name.begin(), name.end());
  SSL_EXTRA_CERT_CHAIN_POLICY_PARA server{};
  server.cbSize = sizeof server;
  server.dwAuthType = AUTHTYPE_SERVER;
  server.fdwChecks = name.empty() ? kIgnoreName : 0;
  server.pwszServerName = name.empty() ? nullptr : wide_name.data();
  CERT_CHAIN_POLICY_PARA policy{.cbSize = sizeof policy, .pvExtraPolicyPara = &server};
  CERT_CHAIN_POLICY_STATUS status{.cbSize = sizeof status};
  if (!CertVerifyCertificateChainPolicy(CERT_CHAIN_POLICY_SSL, &chain, &policy, &status)) {
    return static_cast<DWORD>(TRUST_E_FAIL);
  }
  return status.dwError;
}

// Why the certificate is not to be trusted, or else nothing.
std::string find_objection(const CERT_CONTEXT& certificate, const std::string& host,
                           HCERTSTORE authorities) {
  ChainEngine engine;
  const Chain chain = build_chain(certificate, authorities, engine);
  if (!chain) return "its chain cannot be built";
  const DWORD faults = chain->TrustStatus.dwErrorStatus;
  if ((faults & (CERT_TRUST_IS_UNTRUSTED_ROOT | CERT_TRUST_IS_PARTIAL_CHAIN)) != 0) {
    return "its issuer is unknown";
  }
  if ((faults & CERT_TRUST_IS_NOT_TIME_VALID) != 0) return "it has expired, or is not yet valid";
  if (faults != 0) return "its chain has a fault: " + describe_code(faults);

  const wire::Bytes address = parse_ip_address(host);
  if (!address.empty() && !lists_ip_address(certificate, address)) return "IP address mismatch";
  const DWORD error = find_policy_error(*chain, address.empty() ? host : "");
  if (error == static_cast<DWORD>(CERT_E_CN_NO_MATCH)) return "hostname mismatch";
  return error == 0 ? "" : describe_code(error);
}

template <std::size_t Count>
SecBufferDesc list_of(std::array<SecBuffer, Count>& buffers) {
  return {SECBUFFER_VERSION, Count, buffers.data()};
}

SecBuffer buffer_of(unsigned long type, std::span<std::uint8_t> bytes) {
  return {static_cast<unsigned long>(bytes.size()), type, bytes.data()};
}

void append(wire::Bytes& bytes, const SecBuffer& buffer) {
  const auto* const first = static_cast<const std::uint8_t*>(buffer.pvBuffer);
  bytes.insert(bytes.end(), first, first + buffer.cbBuffer);
}

class SchannelSession final : public TlsSession {
 public:
  SchannelSession(std::string host, CertificateStore authorities)
      : host_(std::move(host)), authorities_(std::move(authorities)) {
    SecInvalidateHandle(&credentials_);
    SecInvalidateHandle(&context_);
    // TLS 1.2 is the newest that Windows 10 has. `finish_handshake` checks the certificate.
    SCHANNEL_CRED settings{.dwVersion = SCHANNEL_CRED_VERSION,
                           .grbitEnabledProtocols = SP_PROT_TLS1_2_CLIENT,
                           .dwFlags = SCH_CRED_MANUAL_CRED_VALIDATION | SCH_CRED_NO_DEFAULT_CREDS |
                                      SCH_USE_STRONG_CRYPTO};
    std::string package = UNISP_NAME_A;
    check(AcquireCredentialsHandleA(nullptr, package.data(), SECPKG_CRED_OUTBOUND, nullptr,
                                    &settings, nullptr, nullptr, &credentials_, nullptr));
  }
  SchannelSession(const SchannelSession&) = delete;
  SchannelSession& operator=(const SchannelSession&) = delete;
  ~SchannelSession() override {
    if (SecIsValidHandle(&context_)) DeleteSecurityContext(&context_);
    if (SecIsValidHandle(&credentials_)) FreeCredentialsHandle(&credentials_);
  }

  bool is_established() const override { return is_established_; }

  tl::expected<wire::Bytes, std::string> decrypt(std::span<const std::uint8_t> received) override {
    input_.insert(input_.end(), received.begin(), received.end());
    if (failure_.empty() && !SecIsValidHandle(&context_)) continue_handshake({});
    wire::Bytes plain;
    std::span<std::uint8_t> rest(input_);
    while (failure_.empty() && !rest.empty()) {
      const std::size_t used =
          is_established_ ? open_record(rest, plain) : continue_handshake(rest);
      if (used == 0) break;
      rest = rest.subspan(used);
    }
    input_.erase(input_.begin(), input_.end() - std::ssize(rest));
    if (!failure_.empty()) return tl::make_unexpected(failure_);
    return plain;
  }

  void encrypt(std::span<const std::uint8_t> plain) override {
    while (failure_.empty() && !plain.empty()) {
      const std::size_t size = std::min<std::size_t>(plain.size(), sizes_.cbMaximumMessage);
      seal_record(plain.first(size));
      plain = plain.subspan(size);
    }
  }

  wire::Bytes take_output() override { return std::exchange(output_, {}); }

 private:
  bool check(SECURITY_STATUS status) {
    if (status != SEC_E_OK) failure_ = "TLS failed: " + describe_code(status);
    return status == SEC_E_OK;
  }

  // This and `open_record` give the number of bytes that they have used up.
  std::size_t continue_handshake(std::span<std::uint8_t> input) {
    constexpr unsigned long kWanted = ISC_REQ_ALLOCATE_MEMORY | ISC_REQ_CONFIDENTIALITY |
                                      ISC_REQ_REPLAY_DETECT | ISC_REQ_SEQUENCE_DETECT |
                                      ISC_REQ_STREAM;
    if (!input.empty() && !std::exchange(has_heard_, true) && !starts_record(input.front())) {
      failure_ = "it does not speak TLS";
      return 0;
    }
    std::array<SecBuffer, 2> in{buffer_of(SECBUFFER_TOKEN, input)};
    std::array<SecBuffer, 1> out{buffer_of(SECBUFFER_TOKEN, {})};
    SecBufferDesc in_list = list_of(in);
    SecBufferDesc out_list = list_of(out);
    const bool is_first = !SecIsValidHandle(&context_);
    unsigned long granted = 0;
    const SECURITY_STATUS status = InitializeSecurityContextA(
        &credentials_, is_first ? nullptr : &context_, host_.data(), kWanted, 0, 0,
        is_first ? nullptr : &in_list, 0, &context_, &out_list, &granted, nullptr);
    if (out[0].pvBuffer != nullptr) {
      append(output_, out[0]);
      FreeContextBuffer(out[0].pvBuffer);
    }
    if (status == SEC_E_INCOMPLETE_MESSAGE) return 0;
    if (status != SEC_I_CONTINUE_NEEDED && check(status)) finish_handshake();
    return input.size() - (in[1].BufferType == SECBUFFER_EXTRA ? in[1].cbBuffer : 0);
  }

  static bool starts_record(std::uint8_t first_byte) {
    constexpr std::uint8_t kAlert = 21;
    constexpr std::uint8_t kHandshake = 22;
    return first_byte == kAlert || first_byte == kHandshake;
  }

  void finish_handshake() {
    const CERT_CONTEXT* presented = nullptr;
    if (!check(QueryContextAttributesA(&context_, SECPKG_ATTR_STREAM_SIZES, &sizes_)) ||
        !check(QueryContextAttributesA(&context_, SECPKG_ATTR_REMOTE_CERT_CONTEXT, &presented))) {
      return;
    }
    const Certificate certificate(presented);
    const std::string objection =
        certificate ? find_objection(*certificate, host_, authorities_.get()) : "there is none";
    is_established_ = objection.empty();
    if (!is_established_) failure_ = "its certificate is not trusted: " + objection;
  }

  std::size_t open_record(std::span<std::uint8_t> input, wire::Bytes& plain) {
    std::array<SecBuffer, 4> buffers{buffer_of(SECBUFFER_DATA, input)};
    SecBufferDesc list = list_of(buffers);
    const SECURITY_STATUS status = DecryptMessage(&context_, &list, 0, nullptr);
    if (status == SEC_I_CONTEXT_EXPIRED) return input.size();  // the server is closing
    if (status == SEC_E_INCOMPLETE_MESSAGE || !check(status)) return 0;
    std::size_t unused = 0;
    for (const SecBuffer& buffer : buffers) {
      if (buffer.BufferType == SECBUFFER_DATA) append(plain, buffer);
      if (buffer.BufferType == SECBUFFER_EXTRA) unused = buffer.cbBuffer;
    }
    return input.size() - unused;
  }

  void seal_record(std::span<const std::uint8_t> plain) {
    wire::Bytes storage(sizes_.cbHeader + plain.size() + sizes_.cbTrailer);
    std::ranges::copy(plain, storage.begin() + sizes_.cbHeader);
    const std::span record(storage);
    std::array<SecBuffer, 4> buffers{
        buffer_of(SECBUFFER_STREAM_HEADER, record.first(sizes_.cbHeader)),
        buffer_of(SECBUFFER_DATA, record.subspan(sizes_.cbHeader, plain.size())),
        buffer_of(SECBUFFER_STREAM_TRAILER, record.last(sizes_.cbTrailer))};
    SecBufferDesc list = list_of(buffers);
    if (!check(EncryptMessage(&context_, 0, &list, 0))) return;
    for (const SecBuffer& buffer : buffers) append(output_, buffer);
  }

  std::string host_;
  CertificateStore authorities_;  // null for the system's
  CredHandle credentials_{};
  CtxtHandle context_{};
  SecPkgContext_StreamSizes sizes_{};
  bool has_heard_ = false;
  bool is_established_ = false;
  std::string failure_;
  wire::Bytes input_;  // the start of a record
  wire::Bytes output_;
};

}  // namespace

tl::expected<std::unique_ptr<TlsSession>, std::string> start_tls_session(
    const std::string& host, const std::string& authorities_pem) {
  CertificateStore authorities = read_certificates(authorities_pem);
  if (!authorities && !authorities_pem.empty()) {
    return tl::make_unexpected("the authorities cannot be read as PEM certificates");
  }
  return std::unique_ptr<TlsSession>(
      std::make_unique<SchannelSession>(host, std::move(authorities)));
}

bool holds_certificates(const std::string& pem) { return read_certificates(pem) != nullptr; }

}  // namespace phalanx::client

#endif
