#include "tests/protocol/contract/bare_client.h"

#include <arpa/inet.h>
#include <sys/socket.h>
#include <unistd.h>

#include <fstream>

namespace phalanx::contract {
namespace {

constexpr std::size_t kPrefixBytes = 4;
constexpr std::size_t kMaxServerMessageBytes = std::size_t{512} << 20;
constexpr std::size_t kPayloadAlignment = 16;
constexpr timeval kSocketPatience{.tv_sec = 120};

// `bytes` holds a prefix, and gains room for the rest of its message.
std::span<std::uint8_t> make_room(Bytes& bytes) {
  const std::size_t length = flatbuffers::GetPrefixedSize(bytes.data());
  if (length > kMaxServerMessageBytes) throw std::runtime_error("a message is too long");
  bytes.resize(kPrefixBytes + length);
  return std::span(bytes).subspan(kPrefixBytes);
}

}  // namespace

Bytes bytes_of(const flatbuffers::FlatBufferBuilder& finished) {
  return {finished.GetBufferPointer(), finished.GetBufferPointer() + finished.GetSize()};
}

flatbuffers::Offset<flatbuffers::Vector<std::uint8_t>> add_payload(
    flatbuffers::FlatBufferBuilder& builder, const Bytes& payload) {
  builder.ForceVectorAlignment(payload.size(), 1, kPayloadAlignment);
  return builder.CreateVector(payload);
}

const fb::Message& read_message(const Bytes& bytes) {
  flatbuffers::Verifier verifier(bytes.data(), bytes.size());
  if (!fb::VerifySizePrefixedMessageBuffer(verifier)) {
    throw std::runtime_error("a message fails verification");
  }
  return *fb::GetSizePrefixedMessage(bytes.data());
}

std::vector<Bytes> read_messages(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  const auto fill = [&file](std::span<std::uint8_t> into) {
    return static_cast<bool>(file.read(reinterpret_cast<char*>(into.data()), std::ssize(into)));
  };
  std::vector<Bytes> messages;
  for (Bytes bytes(kPrefixBytes); fill(bytes); bytes.resize(kPrefixBytes)) {
    if (!fill(make_room(bytes))) throw std::runtime_error(path + " ends inside a message");
    messages.push_back(bytes);
  }
  return messages;
}

BareClient::BareClient(const std::string& ipv4_and_port)
    : socket_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  const std::size_t colon = ipv4_and_port.find(':');
  const auto port = static_cast<std::uint16_t>(std::stoi(ipv4_and_port.substr(colon + 1)));
  sockaddr_in address{.sin_family = AF_INET, .sin_port = htons(port)};
  inet_pton(AF_INET, ipv4_and_port.substr(0, colon).c_str(), &address.sin_addr);
  setsockopt(socket_, SOL_SOCKET, SO_RCVTIMEO, &kSocketPatience, sizeof kSocketPatience);
  if (connect(socket_, reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0) {
    throw std::runtime_error("cannot connect to " + ipv4_and_port);
  }
}

BareClient::~BareClient() { close(socket_); }

// A server that has gone is noticed by the next read, after its Goodbye.
void BareClient::send(const Bytes& message) const {
  ::send(socket_, message.data(), message.size(), MSG_NOSIGNAL);
}

const fb::Message& BareClient::receive() {
  while (true) {
    received_.resize(kPrefixBytes);
    read_exactly(received_);
    read_exactly(make_room(received_));
    const fb::Message& message = read_message(received_);
    const fb::Ping* const ping = message.body_as_Ping();
    if (ping == nullptr) return message;
    flatbuffers::FlatBufferBuilder builder;
    send(seal(builder, fb::CreatePong(builder, ping->stamp())));
  }
}

void BareClient::read_exactly(std::span<std::uint8_t> into) const {
  while (!into.empty()) {
    const ssize_t count = recv(socket_, into.data(), into.size(), 0);
    if (count <= 0) throw std::runtime_error("the connection ended without a Goodbye");
    into = into.subspan(count);
  }
}

}  // namespace phalanx::contract
