phalanx_add_tests(host phalanx::host phalanx::wire)
