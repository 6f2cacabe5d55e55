phalanx_add_tests(token phalanx::token)
