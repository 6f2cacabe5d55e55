#pragma once

#include <set>
#include <string>

#include "tests/end_to_end/harness/process.h"

namespace phalanx::capi_test {

// The functions that a header declares, or those above one of its headings.
inline std::set<std::string> declared_functions(const std::string& last_heading = "",
                                                const std::string& header = "phalanx.h") {
  std::set<std::string> names;
  for (const std::string& line :
       harness::lines_of(harness::read_file("client/capi/include/" + header))) {
    if (!last_heading.empty() && line.starts_with("/* ---- " + last_heading)) break;
    if (!line.starts_with("PHALANX_API ")) continue;
    const std::size_t end = line.find('(');
    const std::size_t start = line.rfind(' ', end) + 1;
    names.insert(line.substr(start, end - start));
  }
  return names;
}

}  // namespace phalanx::capi_test
