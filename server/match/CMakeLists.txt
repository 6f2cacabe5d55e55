phalanx_add_part(match
  PUBLIC phalanx::sim phalanx::wire phalanx::desync phalanx::frames phalanx::replay
  PRIVATE phalanx::bots phalanx::lockstep_protocol)
