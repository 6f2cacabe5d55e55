phalanx_add_tests(watch phalanx::harness)
add_dependencies(watch_tests phalanx phalanxd)
