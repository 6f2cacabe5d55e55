# The programs that scripts/determinism runs, in the project's own build as on other toolchains.

# add_determinism_program(NAME SOURCE libraries...)
function(add_determinism_program name source)
  add_executable(${name} ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/${source})
  phalanx_set_compile_options(${name})
  target_link_libraries(${name} PRIVATE flawed_extension ${ARGN})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test_bin)
endfunction()

add_library(flawed_extension STATIC ${CMAKE_CURRENT_LIST_DIR}/flawed_extension.cpp)
phalanx_set_compile_options(flawed_extension)
target_link_libraries(flawed_extension PUBLIC phalanx::sim)

add_library(pins STATIC ${CMAKE_CURRENT_LIST_DIR}/pins.cpp)
phalanx_set_compile_options(pins)
target_link_libraries(pins PUBLIC phalanx::sim PRIVATE flawed_extension phalanx::config)

add_determinism_program(pinned_verifier verifier_main.cpp phalanx::replay)
add_determinism_program(client_verifier client_verifier_main.cpp
  pins phalanx::connection phalanx::lockstep_client phalanx::lockstep_protocol phalanx::replay)
