phalanx_add_tests(frames phalanx::frames phalanx::schema)
