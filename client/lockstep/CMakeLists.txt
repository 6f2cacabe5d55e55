phalanx_add_part(lockstep_client
  PUBLIC phalanx::sim phalanx::wire
  PRIVATE phalanx::desync phalanx::lockstep_protocol)
