#pragma once

#include <string>

namespace phalanx::render::test {

// A few dozen units that show every kind of effect within ten seconds, with a wall that falls.
std::string carnival_scenario();

}  // namespace phalanx::render::test
