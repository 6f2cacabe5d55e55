phalanx_add_part(wall_watch PUBLIC phalanx::sim)
