phalanx_add_tests(offline phalanx::harness)
add_dependencies(offline_tests phalanx phalanxd)
