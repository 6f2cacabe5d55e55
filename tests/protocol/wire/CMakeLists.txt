phalanx_add_tests(wire phalanx::wire phalanx::schema)
