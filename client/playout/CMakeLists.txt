phalanx_add_part(playout PUBLIC phalanx::wire)
