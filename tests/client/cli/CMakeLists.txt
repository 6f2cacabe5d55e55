phalanx_add_tests(cli phalanx::cli phalanx::config phalanx::harness)
