phalanx_add_tests(sim phalanx::sim)
gtest_discover_tests(sim_tests TEST_PREFIX Version2. DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
  TEST_FILTER "-Kernels.*:Grid.*:Table.*:EnemyIndex.*" WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  PROPERTIES LABELS sim TIMEOUT 300 ENVIRONMENT PHALANX_TEST_RULES_VERSION=2)
add_subdirectory(bots)
add_subdirectory(script)
