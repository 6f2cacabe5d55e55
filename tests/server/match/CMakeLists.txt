phalanx_add_tests(match
  phalanx::match phalanx::lockstep_client phalanx::lockstep_protocol phalanx::config)
