add_executable(freeze_rules main.cpp drills.cpp)
phalanx_set_compile_options(freeze_rules)
target_link_libraries(freeze_rules PRIVATE phalanx::battle_generator phalanx::replay)
set_target_properties(freeze_rules PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test_bin)
