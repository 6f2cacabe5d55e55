phalanx_add_part(client_session PUBLIC phalanx::wire)
