phalanx_add_part(lockstep_client
  PUBLIC phalanx::sim phalanx::wire phalanx::playout
  PRIVATE phalanx::desync phalanx::lockstep_protocol)
