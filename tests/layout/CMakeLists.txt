phalanx_add_tests(layout)
