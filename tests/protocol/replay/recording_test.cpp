#include <gmock/gmock.h>

#include <filesystem>
#include <fstream>

#include "protocol/replay/playback.h"
#include "tests/protocol/replay/recorded_match.h"

namespace phalanx::replay {
namespace {

using Recording = RecordedMatch;
using testing::HasSubstr;

Result<std::int32_t> count_ticks(const std::string& path) {
  std::int32_t ticks = 0;
  return Reader::open(path)
      .and_then([&](Reader reader) { return reader.for_each_tick([&](const auto&) { ++ticks; }); })
      .map([&] { return ticks; });
}

std::vector<RecordHead> heads_of(const std::string& path) {
  RecordFile records = must(RecordFile::open(path, FileKind::kRecording));
  std::vector<RecordHead> heads;
  while (const auto head =
             must(records.read_head(heads.empty() ? kPreambleBytes : heads.back().end()))) {
    heads.push_back(*head);
  }
  return heads;
}

std::int32_t whole_ticks_before(std::size_t size, const std::vector<RecordHead>& heads) {
  return static_cast<std::int32_t>(std::ranges::count_if(heads, [size](const RecordHead& head) {
    return head.kind == RecordKind::kTick && head.end() <= size;
  }));
}

TEST_F(Recording, HoldsItsScenarioAndEveryInputAndHash) {
  Reader reader = must(Reader::open(path));
  sim::World world = world_at(0);
  EXPECT_TRUE(reader.header().scenario == world.scenario());
  EXPECT_EQ(reader.header().hashes, world.hashes());
  EXPECT_EQ(reader.header().presentation, (Bytes{1, 2, 3}));
  EXPECT_EQ(reader.warning(), std::nullopt);
  must(reader.for_each_tick([&](const TickRecord& record) {
    EXPECT_TRUE(record.input == scripted_input(world.tick() + 1));
    world.step(record.input);
    EXPECT_EQ(record.hashes, world.hashes());
  }));
  EXPECT_EQ(raw(world.tick()), kTicks);
}

TEST_F(Recording, CutAtAnyByteYieldsEveryTickBeforeTheCutWithAWarning) {
  const std::vector<RecordHead> heads = heads_of(path);
  for (std::size_t size = bytes.size() - 1; size >= heads.front().end(); --size) {
    std::filesystem::resize_file(path, size);
    ASSERT_EQ(must(count_ticks(path)), whole_ticks_before(size, heads)) << size;
    ASSERT_THAT(must(Reader::open(path)).warning().value_or(""), HasSubstr("cut short"));
  }
}

TEST_F(Recording, CutInsideItsHeaderSaysThatNothingWasRecorded) {
  for (std::size_t size = heads_of(path).front().end() - 1; size > 0; --size) {
    std::filesystem::resize_file(path, size);
    ASSERT_THAT(message_of(Reader::open(path)), HasSubstr("before anything was recorded"));
  }
}

TEST_F(Recording, ATailOfZerosFromAPowerCutCountsAsACut) {
  const std::vector<RecordHead> heads = heads_of(path);
  for (const RecordHead& head : std::span(heads).subspan(1)) {
    for (const std::size_t size : {head.offset, head.offset + 5, head.offset + kRecordHeadBytes}) {
      const std::string cut = scratch.write("cut", bytes.substr(0, size) + std::string(5000, '\0'));
      ASSERT_EQ(must(count_ticks(cut)), whole_ticks_before(size, heads)) << size;
    }
  }
}

TEST_F(Recording, DamageToAnyByteNamesTheOffsetOfItsRecord) {
  std::fstream file(path, std::ios::in | std::ios::out | std::ios::binary);
  for (const RecordHead& head : heads_of(path)) {
    for (std::size_t at = head.offset; at < head.end(); ++at) {
      file.seekp(static_cast<std::streamoff>(at)).put(static_cast<char>(~bytes[at])).flush();
      ASSERT_THAT(message_of(count_ticks(path)),
                  HasSubstr("damaged at offset " + std::to_string(head.offset) + ":"));
      file.seekp(static_cast<std::streamoff>(at)).put(bytes[at]).flush();
    }
  }
}

TEST_F(Recording, ALostRecordIsDamageAndNotAShift) {
  const RecordHead lost = heads_of(path)[1];
  bytes.erase(lost.offset, lost.end() - lost.offset);
  EXPECT_THAT(message_of(count_ticks(scratch.write("lost", bytes))),
              HasSubstr("damaged at offset " + std::to_string(lost.offset)));
}

TEST_F(Recording, BytesAfterItsEndAreDamage) {
  EXPECT_THAT(message_of(count_ticks(scratch.write("twice", bytes + bytes))),
              HasSubstr("offset " + std::to_string(bytes.size())));
}

TEST_F(Recording, AnotherKindOfFileOrANewerVersionIsNamed) {
  EXPECT_THAT(message_of(Reader::open(scratch.write("text", "seed = 1"))),
              HasSubstr("not a recording"));
  bytes[8] = 2;
  EXPECT_THAT(message_of(Reader::open(scratch.write("newer", bytes))), HasSubstr("version 2"));
}

TEST_F(Recording, SeeksForwardAndBackWithOrWithoutItsIndex) {
  for (const std::string& file : {path, scratch.write("cut", bytes.substr(0, bytes.size() - 40))}) {
    Playback playback = must(Playback::open(file, {}, sim::Tick{22}));
    EXPECT_EQ(raw(playback.world().tick()), 20);
    for (const std::int32_t tick : {25, 3, 10, 9, 21, 0, 14}) {
      must(playback.seek(sim::Tick{tick}));
      EXPECT_EQ(playback.world().hashes(), world_at(tick).hashes()) << tick;
    }
    EXPECT_THAT(message_of(playback.seek(sim::Tick{26})), HasSubstr("ends at tick 25"));
  }
}

TEST_F(Recording, ASeekReadsNothingBeforeItsCheckpoint) {
  bytes[heads_of(path)[3].offset] ^= 1;
  Playback playback = must(Playback::open(scratch.write("damaged", bytes), {}, sim::Tick{22}));
  must(playback.seek(sim::Tick{22}));
  EXPECT_THAT(message_of(playback.seek(sim::Tick{5})), HasSubstr("damaged"));
}

TEST_F(Recording, ContinuedAfterACrashItIsTheSameFileAsAnUnbrokenOne) {
  const std::size_t cut = heads_of(path)[15].offset + 9;
  const std::string crashed = scratch.write("crashed", bytes.substr(0, cut));
  Reader reader = must(Reader::open(crashed));
  sim::World world = world_at(raw(reader.last_tick()));
  Writer writer = must(Writer::resume(reader, reader.last_tick(), crashed, false));
  record_until(kTicks, world, writer);
  must(writer.finish());
  EXPECT_EQ(harness::read_file(crashed), bytes);
}

TEST_F(Recording, AForkKeepsTheStartAndLeavesItsSourceAlone) {
  Reader source = must(Reader::open(path));
  Writer writer = must(Writer::resume(source, sim::Tick{12}, scratch.path("fork"), false));
  sim::World world = world_at(12);
  const sim::TickInput turn{sim::Tick{13}, {testing_support::red_moves_to(-900)}};
  world.step(turn);
  must(writer.write_tick(turn, world.hashes()));
  must(writer.finish());

  Playback fork = must(Playback::open(scratch.path("fork"), {}));
  must(fork.seek(sim::Tick{13}));
  EXPECT_EQ(fork.world().hashes(), world.hashes());
  EXPECT_NE(fork.world().hashes(), world_at(13).hashes());
  EXPECT_EQ(harness::read_file(path), bytes);
}

TEST_F(Recording, NothingRecordedIsOverwrittenWithoutForce) {
  Reader source = must(Reader::open(path));
  EXPECT_THAT(message_of(Writer::create(path, false, source.header())), HasSubstr("--force"));
  EXPECT_THAT(message_of(Writer::resume(source, sim::Tick{12}, path, false)), HasSubstr("--force"));
  EXPECT_THAT(message_of(Writer::resume(source, sim::Tick{12}, scratch.write("other", "x"), false)),
              HasSubstr("--force"));
  EXPECT_EQ(harness::read_file(path), bytes);

  must(must(Writer::resume(source, sim::Tick{12}, path, true)).finish());
  EXPECT_EQ(must(count_ticks(path)), 12);
}

TEST_F(Recording, EachTickIsInTheFileAsSoonAsItIsWritten) {
  sim::World world = world_at(0);
  Writer writer = must(Writer::create(path, true, header_of(world)));
  record_until(3, world, writer);
  EXPECT_EQ(must(count_ticks(path)), 3);
}

TEST_F(Recording, AFullDiskIsAValueThatEveryLaterCallRepeats) {
  const sim::World world = world_at(0);
  Writer writer = must(Writer::create("/dev/full", true, header_of(world)));
  const Result<> written = writer.write_tick({sim::Tick{1}, {}}, {});
  ASSERT_THAT(message_of(written), HasSubstr("No space left"));
  EXPECT_EQ(written.error().kind, Error::Kind::kIo);
  EXPECT_THAT(message_of(writer.finish()), HasSubstr("No space left"));
}

}  // namespace
}  // namespace phalanx::replay
