#include "client/cli/cli.h"

int main(int argc, char** argv) { return phalanx::cli::run(argc, argv); }
