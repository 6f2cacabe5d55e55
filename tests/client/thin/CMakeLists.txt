phalanx_add_tests(thin phalanx::thin)
