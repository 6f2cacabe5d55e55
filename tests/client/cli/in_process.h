#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>
#include <sstream>

#include "client/cli/cli.h"
#include "tests/end_to_end/harness/process.h"

namespace phalanx::cli::test {

using harness::Arguments;
using harness::read_file;
using nlohmann::json;
using testing::HasSubstr;
using testing::Not;

struct Printed {
  int status = 0;
  std::string out;
  std::string err;
};

inline Printed invoke(const Arguments& arguments) {
  std::ostringstream out;
  std::ostringstream err;
  const int status = run(arguments, {}, out, err);
  return {status, out.str(), err.str()};
}

// Of a command that must succeed.
inline json json_from(Arguments arguments) {
  arguments.emplace_back("--json");
  const Printed printed = invoke(arguments);
  EXPECT_EQ(printed.status, 0) << printed.err;
  return json::parse(printed.out);
}

class InScratch : public testing::Test {
 protected:
  std::string path(const std::string& name) const { return scratch.path(name); }

  harness::Scratch scratch;
};

}  // namespace phalanx::cli::test
