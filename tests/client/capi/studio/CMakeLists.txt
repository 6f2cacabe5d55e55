# A C library with an extension in it, and the tests of that library.
add_library(studio_c SHARED unreliable_morale.cpp)
phalanx_set_compile_options(studio_c)
target_link_libraries(studio_c PRIVATE morale)
phalanx_link_c_library(studio_c phalanx::capi phalanx::capi_thin)

add_executable(capi_studio_tests studio_test.cpp)
phalanx_set_compile_options(capi_studio_tests)
target_compile_options(capi_studio_tests PRIVATE -O0)
target_link_libraries(capi_studio_tests PRIVATE
  studio_c phalanx::harness GTest::gmock GTest::gtest_main)
add_dependencies(capi_studio_tests morale_phalanx morale_phalanxd)
target_compile_definitions(capi_studio_tests PRIVATE
  MORALE_PHALANX="$<TARGET_FILE:morale_phalanx>" MORALE_PHALANXD="$<TARGET_FILE:morale_phalanxd>")
set_target_properties(capi_studio_tests PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test_bin)
gtest_discover_tests(capi_studio_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} PROPERTIES LABELS capi_studio TIMEOUT 300)
