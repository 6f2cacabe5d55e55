#include "client/cli/cli.h"
#include "morale.h"

int main(int argc, char** argv) { return phalanx::cli::run(argc, argv, {studio::make_morale()}); }
