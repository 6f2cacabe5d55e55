#include "client/cli/cli.h"
#include "tests/determinism/flawed_extension.h"

int main(int argc, char** argv) {
  return phalanx::cli::run(argc, argv, {phalanx::determinism::make_flawed_extension()});
}
