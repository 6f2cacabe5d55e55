phalanx_add_tests(outbound phalanx::outbound phalanx::outbound_mocks)
