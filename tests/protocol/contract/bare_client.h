#pragma once

#include <phalanx_schema/message_generated.h>

#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

// A client made of flatc's code and a socket, from docs/wire.md and docs/protocol.md. It must never
// include the product's own wire code. Whatever departs from those pages throws.
namespace phalanx::contract {

// The allocator aligns these to 16 bytes, as a message needs.
using Bytes = std::vector<std::uint8_t>;

Bytes bytes_of(const flatbuffers::FlatBufferBuilder& finished);

template <class Body>
Bytes seal(flatbuffers::FlatBufferBuilder& builder, flatbuffers::Offset<Body> body) {
  const fb::MessageBody kind = fb::MessageBodyTraits<Body>::enum_value;
  fb::FinishSizePrefixedMessageBuffer(builder, fb::CreateMessage(builder, kind, body.Union()));
  return bytes_of(builder);
}

flatbuffers::Offset<flatbuffers::Vector<std::uint8_t>> add_payload(
    flatbuffers::FlatBufferBuilder& builder, const Bytes& payload);

const fb::Message& read_message(const Bytes& bytes);

template <class Root>
const Root& read_payload(const flatbuffers::Vector<std::uint8_t>* payload) {
  if (payload == nullptr) throw std::runtime_error("a payload is missing");
  if (!flatbuffers::Verifier(payload->data(), payload->size()).VerifyBuffer<Root>(nullptr)) {
    throw std::runtime_error("a payload fails verification");
  }
  return *flatbuffers::GetRoot<Root>(payload->data());
}

// The messages of a file that holds them as TCP does.
std::vector<Bytes> read_messages(const std::string& path);

class BareClient {
 public:
  explicit BareClient(const std::string& ipv4_and_port);
  BareClient(const BareClient&) = delete;
  BareClient& operator=(const BareClient&) = delete;
  ~BareClient();

  void send(const Bytes& message) const;
  // The next message that is not a Ping, which it answers. It is valid until the next call.
  const fb::Message& receive();

 private:
  void read_exactly(std::span<std::uint8_t> into) const;

  int socket_;
  Bytes received_;
};

}  // namespace phalanx::contract
