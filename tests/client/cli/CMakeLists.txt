find_package(nlohmann_json REQUIRED)

phalanx_add_tests(cli phalanx::cli phalanx::bots phalanx::config phalanx::harness phalanx::replay
  nlohmann_json::nlohmann_json)

phalanx_add_pytest(ScenarioSchema ${CMAKE_CURRENT_SOURCE_DIR}/test_schema.py
  ENVIRONMENT PYTHONDONTWRITEBYTECODE=1 TEST_PHALANX=$<TARGET_FILE:phalanx>)
