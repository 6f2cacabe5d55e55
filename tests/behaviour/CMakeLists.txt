phalanx_add_tests(behaviour phalanx::config phalanx::sim)
