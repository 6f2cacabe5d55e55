phalanx_add_tests(client_session phalanx::client_session)
