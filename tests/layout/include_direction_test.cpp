#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <map>
#include <sstream>
#include <string>
#include <vector>

namespace {

using Names = std::vector<std::string>;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

const Names kTopFolders{"sim/", "protocol/", "config/", "server/", "client/"};

// What each part may include of ours, beside itself. A new part needs a row. One that lies inside
// another, as sim/bots/ does, is not covered by that one's name.
const std::map<std::string, Names> kMayInclude{
    {"sim/", {}},
    {"sim/bots/", {"sim/"}},
    {"protocol/wire/", {}},
    {"protocol/frames/", {}},
    {"protocol/token/", {}},
    {"protocol/lockstep/", {"sim/"}},
    {"protocol/replay/", {"sim/", "protocol/lockstep/"}},
    {"protocol/desync/", {"sim/", "protocol/wire/", "protocol/lockstep/"}},
    {"config/", {"sim/", "protocol/frames/"}},
    {"config/command_line/", {"sim/", "protocol/replay/", "config/"}},
    {"server/render/", {"sim/", "protocol/frames/", "protocol/wire/"}},
    {"server/outbound/", {}},
    {"server/match/", {"sim/", "sim/bots/", "protocol/"}},
    {"server/host/",
     {"sim/", "protocol/", "config/", "config/command_line/", "server/match/", "server/outbound/",
      "server/render/"}},
    {"server/main/", {"sim/", "server/host/", "client/web/"}},
    {"client/connection/", {"protocol/wire/"}},
    {"client/playout/", {"protocol/wire/"}},
    {"client/session/", {"protocol/wire/"}},
    {"client/thin/", {"protocol/wire/", "protocol/frames/", "client/playout/", "client/session/"}},
    {"client/lockstep/", {"sim/", "protocol/", "client/session/"}},
    {"client/tls/", {"client/connection/"}},
    {"client/resumable/",
     {"protocol/wire/", "client/connection/", "client/session/", "client/tls/"}},
    {"client/web/", {}},
    {"client/godot/", {"client/capi/include/"}},
    {"client/capi/include/", {}},
    {"client/capi/core/",
     {"protocol/wire/", "protocol/frames/", "client/capi/include/", "client/playout/",
      "client/resumable/", "client/session/", "client/thin/"}},
    {"client/capi/simulation/",
     {"sim/", "sim/bots/", "protocol/", "config/", "server/render/", "client/capi/",
      "client/lockstep/", "client/playout/", "client/resumable/"}},
    {"client/capi/stock/", {"client/capi/"}},
    {"client/cli/",
     {"sim/", "sim/bots/", "protocol/", "config/", "config/command_line/", "server/render/",
      "client/"}},
};

// Outside headers, by the start of their names, that these parts must do without.
struct Ban {
  Names parts;
  Names headers;
  std::string reason;
};

const std::vector<Ban> kBans{
    {{"sim/"},
     {"chrono", "ctime", "random", "flatbuffers/", "phalanx_schema/", "nlohmann/", "toml++/"},
     "the simulation has no clock, unkeyed randomness or formats"},
    {{"sim/", "server/match/", "server/render/", "client/session/", "client/lockstep/"},
     {"iostream", "fstream", "filesystem", "boost/asio", "boost/beast", "spdlog/"},
     "this part does no I/O"},
    {{"sim/", "protocol/", "client/connection/", "client/session/", "client/thin/",
      "client/lockstep/", "client/tls/", "client/resumable/", "client/capi/", "client/godot/"},
     {"unistd.h", "fcntl.h", "pthread.h", "poll.h", "sched.h", "sys/", "netinet/", "arpa/"},
     "this part must build for Windows"},
};

bool starts_with_any(const std::string& text, const Names& starts) {
  return std::any_of(starts.begin(), starts.end(),
                     [&](const std::string& start) { return text.starts_with(start); });
}

// The header that a line includes, with its opening bracket or quote; or else nothing.
std::string included_by(std::string line) {
  std::erase_if(line, [](char c) { return c == ' ' || c == '\t'; });
  const std::string directive = "#include";
  if (!line.starts_with(directive)) return "";
  const std::size_t start = directive.size();
  return line.substr(start, line.find_first_of("\">", start + 1) - start);
}

// The innermost part that the file is in, or else nothing.
std::string part_of(const std::string& path) {
  std::string innermost;
  for (const auto& [part, allowed] : kMayInclude) {
    if (path.starts_with(part)) innermost = part;  // the map has outer folders first
  }
  return innermost;
}

bool may_include(const std::string& part, const std::string& header) {
  const std::string owner = part_of(header);
  const Names& allowed = kMayInclude.at(part);
  return owner == part || std::any_of(allowed.begin(), allowed.end(), [&](const std::string& name) {
           return kMayInclude.contains(name) ? name == owner : header.starts_with(name);
         });
}

std::string objection_to(const std::string& include, const std::string& part) {
  const std::string header = include.substr(1);
  if (header.find("..") != std::string::npos) return "is not spelled from the root";
  if (starts_with_any(header, kTopFolders) || header.starts_with("tests/")) {
    return may_include(part, header) ? "" : "points the wrong way";
  }
  for (const Ban& ban : kBans) {
    if (starts_with_any(part, ban.parts) && starts_with_any(header, ban.headers)) return ban.reason;
  }
  return "";
}

Names wrong_includes(const std::string& path, std::istream&& text) {
  if (path == "protocol/replay/system_file.cpp") return {};  // it has a half for each system
  if (path == "sim/script/sandbox/watchdog.cpp") return {};  // its clock can only fail a script
  const std::string part = part_of(path);
  if (part.empty()) return {path + " is in no part that has a row in kMayInclude"};

  Names wrong;
  for (std::string line; std::getline(text, line);) {
    const std::string include = included_by(line);
    const std::string objection = include.empty() ? "" : objection_to(include, part);
    if (objection.empty()) continue;
    wrong.push_back((std::ostringstream() << path << ": " << line << ": " << objection).str());
  }
  return wrong;
}

Names wrong_includes(const std::string& path, const std::string& text) {
  return wrong_includes(path, std::istringstream(text));
}

TEST(IncludeDirection, EveryIncludeInTheProductPointsTheRightWay) {
  for (const std::string& folder : kTopFolders) {
    int files = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
      const std::filesystem::path& path = entry.path();
      if (path.extension() != ".h" && path.extension() != ".cpp") continue;
      if (path.generic_string().find("/node_modules/") != std::string::npos) continue;
      ++files;
      EXPECT_THAT(wrong_includes(path.generic_string(), std::ifstream(path)), IsEmpty());
    }
    EXPECT_GT(files, 0) << folder;
  }
}

TEST(IncludeDirection, AThinClientThatReachesTheSimulationIsCaught) {
  for (const char* line : {"#include \"sim/world.h\"", " #  include <sim/world.h>",
                           "#include \"protocol/lockstep/codec.h\""}) {
    EXPECT_THAT(wrong_includes("client/thin/a.cpp", line), ElementsAre(HasSubstr("wrong way")));
  }
  EXPECT_THAT(wrong_includes("client/thin/a.cpp", "#include \"../../sim/world.h\""),
              ElementsAre(HasSubstr("from the root")));
  EXPECT_THAT(wrong_includes("client/lockstep/a.cpp", "#include \"sim/world.h\""), IsEmpty());
}

TEST(IncludeDirection, APartInsideAnotherMustBeAllowedByItsOwnName) {
  const std::string bots = "#include \"sim/bots/bot.h\"";
  EXPECT_THAT(wrong_includes("sim/world.cpp", bots), ElementsAre(HasSubstr("wrong way")));
  EXPECT_THAT(wrong_includes("config/a.cpp", bots), ElementsAre(HasSubstr("wrong way")));
  EXPECT_THAT(wrong_includes("server/match/a.cpp", bots), IsEmpty());
  EXPECT_THAT(wrong_includes("config/a.cpp", "#include \"config/command_line/flags.h\""),
              ElementsAre(HasSubstr("wrong way")));
}

TEST(IncludeDirection, ServerAndClientMeetOnlyInRenderAndInTheDaemonsMain) {
  for (const auto& [part, allowed] : kMayInclude) {
    for (const auto& [other, unused] : kMayInclude) {
      if (!may_include(part, other + "a.h")) continue;
      if (part.starts_with("server/") && other.starts_with("client/")) {
        EXPECT_EQ(part, "server/main/") << other;
      }
      if (part.starts_with("client/") && other.starts_with("server/")) {
        EXPECT_EQ(other, "server/render/") << part;
      }
    }
  }
}

TEST(IncludeDirection, AClockInTheSimulationIsCaught) {
  EXPECT_THAT(wrong_includes("sim/world.cpp", "#include <vector>\n#include <chrono>\n"),
              ElementsAre(HasSubstr("no clock")));
}

TEST(IncludeDirection, APosixHeaderInThePortablePartsIsCaught) {
  EXPECT_THAT(wrong_includes("protocol/replay/a.cpp", "#include <unistd.h>"),
              ElementsAre(HasSubstr("Windows")));
}

TEST(IncludeDirection, AFolderWithoutARowIsCaught) {
  EXPECT_THAT(wrong_includes("client/util/a.h", ""), ElementsAre(HasSubstr("no part")));
}

}  // namespace
