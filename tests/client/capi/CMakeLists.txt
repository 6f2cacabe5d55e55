add_subdirectory(${PROJECT_SOURCE_DIR}/examples/c c_examples)
add_subdirectory(${PROJECT_SOURCE_DIR}/examples/cpp cpp_examples)
set(examples offline thin_viewer peer_player)
set_target_properties(${examples} PROPERTIES
  C_STANDARD 99 C_EXTENSIONS OFF RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test_bin)
foreach(example IN LISTS examples)
  target_compile_options(${example} PRIVATE -Wall -Wextra -Wpedantic -Wconversion
    -Wno-missing-field-initializers $<$<BOOL:${PHALANX_WARNINGS_AS_ERRORS}>:-Werror>)
endforeach()

add_subdirectory(suite)
add_subdirectory(studio)
