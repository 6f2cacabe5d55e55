phalanx_add_tests(host phalanx::host phalanx::token phalanx::wire phalanx::harness)
