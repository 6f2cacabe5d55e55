phalanx_add_tests(sim phalanx::sim)
add_subdirectory(bots)
