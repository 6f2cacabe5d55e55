phalanx_add_part(render PUBLIC phalanx::sim phalanx::frames PRIVATE Threads::Threads)
