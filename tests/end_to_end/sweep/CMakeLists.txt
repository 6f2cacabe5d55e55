phalanx_add_tests(sweep phalanx::harness)
add_dependencies(sweep_tests phalanx phalanxd)
