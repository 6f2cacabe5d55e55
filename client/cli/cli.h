#pragma once

#include <iosfwd>
#include <string>
#include <vector>

#include "sim/extension/extension.h"

namespace phalanx::cli {

// The whole of `phalanx`, for a main that passes a studio's extensions in. Gives the exit status.
int run(int argc, const char* const* argv, const sim::Extensions& extensions = {});

// `arguments` come without the program's name.
int run(std::vector<std::string> arguments, const sim::Extensions& extensions, std::ostream& out,
        std::ostream& err);

}  // namespace phalanx::cli
