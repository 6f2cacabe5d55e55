phalanx_add_part(bots PUBLIC phalanx::sim)
