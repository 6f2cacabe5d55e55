phalanx_add_part(resumable PUBLIC phalanx::client_session phalanx::connection PRIVATE phalanx::tls)
