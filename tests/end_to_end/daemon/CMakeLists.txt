phalanx_add_tests(daemon
  phalanx::harness phalanx::connection phalanx::frames phalanx::lockstep_protocol phalanx::outbound_mocks
  phalanx::c phalanx::tls phalanx::token)
add_dependencies(daemon_tests phalanx phalanxd)
