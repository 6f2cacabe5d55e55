#include "server/main/daemon_main.h"

int main(int argc, char** argv) { return phalanx::daemon_main::run(argc, argv); }
