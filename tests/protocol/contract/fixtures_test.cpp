#include <gmock/gmock.h>

#include <filesystem>
#include <set>

#include "tests/protocol/contract/bare_client.h"

namespace phalanx::contract {
namespace {

// The kinds come from the schema, so a new message fails this until it has a fixture.
std::set<std::string> kinds_missing_from(const std::vector<Bytes>& messages) {
  std::set<std::string> missing;
  for (const fb::MessageBody kind : fb::EnumValuesMessageBody()) {
    if (kind != fb::MessageBody::NONE) missing.insert(fb::EnumNameMessageBody(kind));
  }
  for (const Bytes& bytes : messages) {
    missing.erase(fb::EnumNameMessageBody(read_message(bytes).body_type()));
  }
  return missing;
}

std::vector<Bytes> kept_messages() {
  std::vector<Bytes> messages;
  for (const auto& file : std::filesystem::directory_iterator("tests/fixtures/wire")) {
    for (Bytes& bytes : read_messages(file.path())) messages.push_back(std::move(bytes));
  }
  return messages;
}

TEST(Fixtures, EveryMessageOfTheSchemaHasOneThatVerifies) {
  EXPECT_THAT(kinds_missing_from(kept_messages()), testing::IsEmpty());
}

TEST(Fixtures, AMessageWithoutOneIsNamed) {
  std::vector<Bytes> messages = kept_messages();
  std::erase_if(messages, [](const Bytes& bytes) { return read_message(bytes).body_as_Probe(); });
  EXPECT_THAT(kinds_missing_from(messages), testing::ElementsAre("Probe"));
}

}  // namespace
}  // namespace phalanx::contract
