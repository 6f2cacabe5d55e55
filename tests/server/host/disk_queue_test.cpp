#include "server/host/outputs/disk_queue.h"

#include <gmock/gmock.h>

#include <future>

namespace phalanx::host {
namespace {

TEST(DiskQueues, ADiskThatFallsTooFarBehindStopsTheFileAndWhatCameBeforeIsKept) {
  std::vector<std::string> causes;
  DiskQueue queue(1000, [&causes](const std::string& cause) { causes.push_back(cause); });
  std::promise<void> disk_wakes;
  std::vector<int> written;
  const auto write = [&, awake = disk_wakes.get_future().share()](int number, std::size_t size) {
    queue.write(size, [&written, awake, number] {
      awake.wait();
      written.push_back(number);
      return replay::Result<>{};
    });
  };
  write(1, 1000 - DiskQueue::kJobBytes);
  EXPECT_EQ(queue.backlog_bytes(), 1000U);
  write(2, 0);
  EXPECT_TRUE(causes.empty());
  write(3, 0);
  disk_wakes.set_value();
  write(4, 0);

  EXPECT_FALSE(queue.finish());
  EXPECT_THAT(causes, ::testing::ElementsAre("the disk is more than 1000 bytes behind"));
  EXPECT_THAT(written, ::testing::ElementsAre(1, 2));
  EXPECT_EQ(queue.backlog_bytes(), 0U);
}

}  // namespace
}  // namespace phalanx::host
