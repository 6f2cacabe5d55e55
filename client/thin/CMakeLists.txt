phalanx_add_part(thin PUBLIC phalanx::wire phalanx::frames phalanx::playout)
