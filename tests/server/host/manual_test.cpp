#include <gmock/gmock.h>

#include <fstream>
#include <sstream>

#include "server/host/monitoring/monitor.h"
#include "server/host/settings_table.h"

namespace phalanx::host {
namespace {

using ::testing::HasSubstr;

// The row of a table whose first cell names `name`, or "".
std::string row_for(const std::string& name, std::initializer_list<const char*> pages) {
  for (const char* page : pages) {
    std::ifstream text(page);
    for (std::string line; std::getline(text, line);) {
      const std::string first_cell = line.substr(0, line.find(" | "));
      for (const char* end : {"`", " ", "{"}) {
        if (line.starts_with("| ") && first_cell.find("`" + name + end) != std::string::npos)
          return line;
      }
    }
  }
  return "";
}

TEST(Manual, ListsEverySettingWithItsDefaultAndEveryLimitOnTheOperationsPage) {
  Options options;
  const config::Flags table = settings_table(options);
  for (const config::Flag& flag : table.all()) {
    std::string row =
        flag.group.starts_with("Limits")
            ? row_for(flag.name, {"docs/operations.md"})
            : row_for(flag.name, {"docs/daemon.md", "docs/access.md", "docs/operations.md"});
    EXPECT_NE(row, "") << flag.name;
    const std::string marker = "(default ";
    const std::size_t at = flag.help.find(marker);
    if (at == std::string::npos) continue;
    const std::string value =
        flag.help.substr(at + marker.size(), flag.help.size() - at - marker.size() - 1);
    std::erase_if(row, [](char c) { return c == ',' || c == '`'; });
    EXPECT_THAT(row, HasSubstr("| " + value + " "));
  }
}

TEST(Manual, ListsEveryMetric) {
  const Traffic traffic;
  std::istringstream page(Monitor(traffic).page());
  int metrics = 0;
  for (std::string word; page >> word;) {
    if (word != "TYPE") continue;
    page >> word;
    ++metrics;
    EXPECT_NE(row_for(word, {"docs/operations.md"}), "") << word;
  }
  EXPECT_GT(metrics, 20);
}

}  // namespace
}  // namespace phalanx::host
