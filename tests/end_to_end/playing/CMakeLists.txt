phalanx_add_tests(playing phalanx::harness)
add_dependencies(playing_tests phalanx phalanxd)
