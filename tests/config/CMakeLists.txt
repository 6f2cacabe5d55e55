phalanx_add_tests(config phalanx::command_line phalanx::config phalanx::harness)
