find_package(nlohmann_json 3.11 REQUIRED)

phalanx_add_part(harness PRIVATE nlohmann_json::nlohmann_json)
target_compile_options(phalanx_harness PRIVATE -O0)
target_compile_definitions(phalanx_harness PRIVATE
  PHALANX_PROGRAM_DIRECTORY="${PROJECT_BINARY_DIR}/bin")
