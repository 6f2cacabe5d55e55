phalanx_add_tests(sim phalanx::sim)
