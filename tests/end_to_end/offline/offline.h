#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>

#include "tests/end_to_end/harness/process.h"

namespace phalanx::harness {

using testing::HasSubstr;

struct Finished {
  int status = 0;
  std::string out;
  std::string err;

  std::string operator[](const std::string& key) const {
    return out.empty() ? "" : member(lines_of(out).back(), key);
  }
};

inline Finished run_to_end(const std::string& program, const Arguments& arguments) {
  Process process(program, arguments);
  const int status = process.wait();
  return {status, process.out(), process.err()};
}

inline Finished call(const Arguments& arguments) { return run_to_end("phalanx", arguments); }

// For the steps of a test that must work before it can start.
inline Finished succeed(const Arguments& arguments, const std::string& program = "phalanx") {
  Finished finished = run_to_end(program, arguments);
  EXPECT_EQ(finished.status, 0) << finished.out << finished.err;
  return finished;
}

inline testing::AssertionResult exits(const Finished& finished, int status,
                                      const std::string& text) {
  if (finished.status == status && (finished.out + finished.err).find(text) != std::string::npos) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << "exit " << finished.status << "\n"
                                     << finished.out << finished.err;
}

// Red, with three to one, wins within 15 seconds.
inline const std::string kDuel = R"(name = "duel"
[types.footman]
radius_cm = 40
weapon = { damage = 12.5, range_cm = 30, cooldown_s = 0.3 }

[[regiments]]
team = "red"
type = "footman"
at_cm = [-400, 0]
size = [3, 4]
spacing_cm = 100
order = { kind = "attack_move", to_cm = [400, 0] }

[[regiments]]
team = "blue"
type = "footman"
at_cm = [400.5, 0]
size = [1, 4]
spacing_cm = 100
)";

class Offline : public testing::Test {
 protected:
  std::string path(const std::string& name) const { return scratch.path(name); }

  Scratch scratch;
  std::string duel = scratch.write("duel.toml", kDuel);
};

}  // namespace phalanx::harness
