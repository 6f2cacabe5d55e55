phalanx_add_part(render_test_support PUBLIC phalanx::render phalanx::thin phalanx::config)
