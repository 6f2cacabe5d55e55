#include "server/host/watch/file_watcher.h"

#include <gtest/gtest.h>

#include "tests/end_to_end/harness/process.h"

namespace phalanx::host {
namespace {

class FileWatchers : public ::testing::Test {
 protected:
  FileWatchers() {
    const config::FileSource source = watcher.start_reading();
    for (const char* name : {"a", "b"}) source(scratch.write(name, "first"), 100);
  }

  int saves_in(int calls) {
    int saves = 0;
    while (calls-- > 0) saves += watcher.has_been_saved() ? 1 : 0;
    return saves;
  }

  harness::Scratch scratch;
  FileWatcher watcher;
};

TEST_F(FileWatchers, StepsThatFollowEachOtherCloselyAreOneSave) {
  EXPECT_EQ(saves_in(10), 0);
  scratch.write("a", "");
  EXPECT_EQ(saves_in(FileWatcher::kCallsToSettle), 0);
  scratch.write("a", "the second");
  EXPECT_EQ(saves_in(FileWatcher::kCallsToSettle), 0);
  std::filesystem::remove(scratch.path("b"));
  EXPECT_EQ(saves_in(FileWatcher::kCallsToSettle), 0);
  scratch.write("b", "the second");
  EXPECT_EQ(saves_in(20), 1);
}

TEST_F(FileWatchers, AFileThatIsNoLongerReadIsNoLongerWatched) {
  watcher.start_reading()(scratch.path("a"), 100);
  scratch.write("b", "the second");
  scratch.write(".a.swp", "an editor's own");
  EXPECT_EQ(saves_in(10), 0);
}

}  // namespace
}  // namespace phalanx::host
