phalanx_add_tests(fuzz phalanx::fuzz_targets)
