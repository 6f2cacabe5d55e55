#include "morale.h"
#include "server/host/daemon.h"

int main(int argc, char** argv) { return phalanx::host::run(argc, argv, {studio::make_morale()}); }
