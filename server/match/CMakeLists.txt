phalanx_add_part(match
  PUBLIC phalanx::sim phalanx::wire phalanx::desync $<TARGET_NAME_IF_EXISTS:phalanx::frames> phalanx::replay
  PRIVATE phalanx::lockstep_protocol)
