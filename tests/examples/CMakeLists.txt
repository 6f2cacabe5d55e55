add_subdirectory(${PROJECT_SOURCE_DIR}/examples/morale morale)
foreach(target morale morale_c morale_phalanx morale_phalanxd)
  phalanx_set_compile_options(${target})
endforeach()

phalanx_add_tests(examples morale phalanx::config phalanx::harness)
add_dependencies(examples_tests phalanx morale_phalanx morale_phalanxd)
target_compile_definitions(examples_tests PRIVATE
  MORALE_PHALANX="$<TARGET_FILE:morale_phalanx>" MORALE_PHALANXD="$<TARGET_FILE:morale_phalanxd>")

# The system's Python comes first, since that is the one with the distribution's pytest.
find_program(PHALANX_TEST_PYTHON python3 HINTS /usr/bin REQUIRED)
add_test(NAME Manual
  COMMAND ${PHALANX_TEST_PYTHON} -m pytest -q -p no:cacheprovider
    ${CMAKE_CURRENT_SOURCE_DIR}/test_manual.py
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
set_tests_properties(Manual PROPERTIES LABELS python TIMEOUT 300
  ENVIRONMENT "PYTHONDONTWRITEBYTECODE=1;TEST_PROGRAMS=$<TARGET_FILE_DIR:phalanx>")
