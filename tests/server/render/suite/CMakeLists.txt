phalanx_add_tests(render phalanx::render_test_support)
