phalanx_add_part(lockstep_client
  PUBLIC phalanx::sim phalanx::client_session
  PRIVATE phalanx::desync phalanx::lockstep_protocol)
