phalanx_add_tests(bots phalanx::bots phalanx::config)
