#include "client/capi/simulation/saved_world.h"

#include "client/capi/core/boundary.h"
#include "protocol/lockstep/codec.h"

namespace phalanx::capi {
namespace {

constexpr std::uint32_t kSavedWorldMagic = 0x57'58'48'50;  // "PHXW"
constexpr std::uint32_t kSavedWorldVersion = 1;
constexpr std::size_t kSavedHeaderBytes = 4 * kWordBytes;

}  // namespace

void append_word(std::vector<std::uint8_t>& bytes, std::uint32_t word) {
  for (std::size_t byte = 0; byte < kWordBytes; ++byte) {
    bytes.push_back(static_cast<std::uint8_t>(word >> (8 * byte)));
  }
}

std::uint32_t word_at(std::span<const std::uint8_t> bytes, std::size_t index) {
  std::uint32_t word = 0;
  for (std::size_t byte = 0; byte < kWordBytes; ++byte) {
    word |= std::uint32_t{bytes[index * kWordBytes + byte]} << (8 * byte);
  }
  return word;
}

std::vector<std::uint8_t> write_saved_world(const sim::Scenario& scenario,
                                            const sim::Snapshot& snapshot) {
  const lockstep::Bytes rules = lockstep::encode_scenario(scenario);
  const lockstep::Bytes state = lockstep::encode_snapshot(snapshot);
  std::vector<std::uint8_t> bytes;
  for (const std::uint32_t word :
       {kSavedWorldMagic, kSavedWorldVersion, count_of(rules), count_of(state)}) {
    append_word(bytes, word);
  }
  bytes.insert(bytes.end(), rules.begin(), rules.end());
  bytes.insert(bytes.end(), state.begin(), state.end());
  return bytes;
}

SavedWorld read_saved_world(std::span<const std::uint8_t> bytes) {
  if (bytes.size() < kSavedHeaderBytes) {
    throw Failure(PHALANX_ERROR_SIZE, "the size is too small for a snapshot");
  }
  if (word_at(bytes, 0) != kSavedWorldMagic) {
    throw Failure(PHALANX_ERROR_SNAPSHOT, "these bytes are not a snapshot of a world");
  }
  if (const std::uint32_t version = word_at(bytes, 1); version != kSavedWorldVersion) {
    throw Failure(PHALANX_ERROR_SNAPSHOT,
                  "this library cannot read snapshots of version " + std::to_string(version));
  }
  const std::uint32_t rules_bytes = word_at(bytes, 2);
  const std::uint64_t total = std::uint64_t{kSavedHeaderBytes} + rules_bytes + word_at(bytes, 3);
  if (bytes.size() != total) {
    throw Failure(PHALANX_ERROR_SIZE, "the snapshot has " + std::to_string(total) +
                                          " bytes, but the size is " +
                                          std::to_string(bytes.size()));
  }
  const auto body = bytes.subspan(kSavedHeaderBytes);
  return {
      value_or_fail(lockstep::decode_scenario(body.first(rules_bytes)), PHALANX_ERROR_SNAPSHOT),
      value_or_fail(lockstep::decode_snapshot(body.subspan(rules_bytes)), PHALANX_ERROR_SNAPSHOT)};
}

}  // namespace phalanx::capi
