phalanx_add_tests(playing phalanx::harness phalanx::replay)
add_dependencies(playing_tests phalanx phalanxd)
