phalanx_add_part(render PUBLIC phalanx::sim phalanx::frames PRIVATE phalanx::wire Threads::Threads)
