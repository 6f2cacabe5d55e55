phalanx_add_part(thin PUBLIC phalanx::client_session phalanx::frames phalanx::playout)
