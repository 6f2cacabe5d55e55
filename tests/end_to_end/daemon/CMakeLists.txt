phalanx_add_tests(daemon
  phalanx::harness phalanx::connection phalanx::frames phalanx::lockstep_protocol)
add_dependencies(daemon_tests phalanx phalanxd)
