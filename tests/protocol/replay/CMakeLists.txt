phalanx_add_tests(replay phalanx::replay phalanx::harness)
