phalanx_add_part(desync PUBLIC phalanx::wire phalanx::sim PRIVATE phalanx::lockstep_protocol)
