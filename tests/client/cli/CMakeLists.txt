find_package(nlohmann_json REQUIRED)

phalanx_add_tests(cli phalanx::cli phalanx::bots phalanx::config phalanx::harness phalanx::replay
  nlohmann_json::nlohmann_json)

# The system's Python comes first, since that is the one with the distribution's jsonschema.
find_program(PHALANX_TEST_PYTHON python3 HINTS /usr/bin REQUIRED)
add_test(NAME ScenarioSchema
  COMMAND ${PHALANX_TEST_PYTHON} -m pytest -q -p no:cacheprovider
    ${CMAKE_CURRENT_SOURCE_DIR}/test_schema.py
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
set_tests_properties(ScenarioSchema PROPERTIES LABELS python TIMEOUT 300
  ENVIRONMENT "PYTHONDONTWRITEBYTECODE=1;TEST_PHALANX=$<TARGET_FILE:phalanx>")
