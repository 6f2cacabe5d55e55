#include "tests/protocol/contract/schema_growth.h"

#include <gmock/gmock.h>

#include "tests/end_to_end/harness/process.h"

namespace phalanx::contract {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::IsEmpty;

TEST(Schemas, HaveOnlyGrownSinceTheyWereKept) {
  EXPECT_THAT(breaking_changes("tests/fixtures/schemas", "protocol/schema"), IsEmpty());
}

const std::string kSmallSchema = R"(
enum Side : ubyte { Left, Right }
struct Point { x: int; flag: ubyte; }
table Ping { stamp: uint = 1; side: Side; at: [Point]; last: int; }
table Pong { stamp: uint; }
table Spare {}
union Body { Ping, Pong }
table Message { body: Body; }
root_type Message;
file_identifier "TEST";
)";

std::vector<std::string> changes_after(const std::string& before, const std::string& after) {
  const harness::Scratch kept;
  const harness::Scratch present;
  kept.write("a.fbs", kSmallSchema);
  present.write("a.fbs",
                std::string(kSmallSchema).replace(kSmallSchema.find(before), before.size(), after));
  return breaking_changes(kept.path(""), present.path(""));
}

TEST(Schemas, MayGainFieldsValuesMessagesAndTypes) {
  EXPECT_THAT(changes_after("last: int;", "last: int; more: [Side];"), IsEmpty());
  EXPECT_THAT(changes_after("Right", "Right, Middle"), IsEmpty());
  EXPECT_THAT(changes_after("Ping, Pong", "Ping, Pong, Spare"), IsEmpty());
  EXPECT_THAT(changes_after("table Spare", "struct Added { a: int; } table Spare"), IsEmpty());
}

TEST(Schemas, EveryKindOfBreakIsCaughtAndNamed) {
  const std::vector<std::array<std::string, 3>> breaks{
      {"last: int;", "", "Ping.last was"},
      {"last: int;", "final: int;", "Ping.last was"},
      {"last: int;", "last: long;", "flatc --conform fails"},
      {"last: int;", "last: int = null;", "Ping.last was"},
      {"last: int;", "last: int (deprecated);", "Ping.last was"},
      {"last: int;", "last: int; name: string (required);", "Ping was"},
      {"stamp: uint = 1;", "stamp: uint = 2;", "Ping.stamp was"},
      {"side: Side;", "first: int; side: Side;", "Ping.side was"},
      {"[Point]", "[Spare]", "Ping.at was"},
      {"flag: ubyte;", "flag: ubyte; y: int;", "Point was"},
      {"flag: ubyte;", "flag: ubyte; in_the_padding: ubyte;", "Point was"},
      {"Left, Right", "Left", "Side.Right was"},
      {"Left, Right", "Right, Left", "Side.Left was"},
      {"Side : ubyte", "Side : ushort", "Side was"},
      {"Ping, Pong", "Ping", "Body.Pong was"},
      {"Ping, Pong", "Ping, Pong: Spare", "Body.Pong was"},
      {"table Spare {}", "", "Spare was"},
      {"root_type Message", "root_type Ping", "the root type was"},
      {"TEST", "BEST", "the file identifier was"}};
  for (const auto& [before, after, named] : breaks) {
    EXPECT_THAT(changes_after(before, after), Contains(HasSubstr(named))) << after;
  }
}

TEST(Schemas, MayNotVanish) {
  const harness::Scratch nothing;
  EXPECT_THAT(breaking_changes("tests/fixtures/schemas", nothing.path("")),
              Contains("message.fbs: it is gone"));
  EXPECT_THAT(breaking_changes(nothing.path(""), "protocol/schema"),
              Contains(HasSubstr("holds no schema")));
}

}  // namespace
}  // namespace phalanx::contract
