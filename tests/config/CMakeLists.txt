phalanx_add_tests(config phalanx::config phalanx::harness)
