add_library(flawed_extension STATIC flawed_extension.cpp)
phalanx_set_compile_options(flawed_extension)
target_link_libraries(flawed_extension PUBLIC phalanx::sim)

add_library(pins STATIC pins.cpp)
phalanx_set_compile_options(pins)
target_link_libraries(pins PUBLIC phalanx::sim PRIVATE flawed_extension phalanx::config)

function(add_determinism_program name source)
  add_executable(${name} ${source})
  phalanx_set_compile_options(${name})
  target_link_libraries(${name} PRIVATE flawed_extension ${ARGN})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test_bin)
endfunction()

add_determinism_program(pinned_verifier verifier_main.cpp phalanx::replay)
add_determinism_program(pin_recordings pin_main.cpp pins phalanx::bots phalanx::replay)
add_determinism_program(flawed_phalanx flawed_main.cpp phalanx::cli)

# toolchain/ is a project of its own.
add_subdirectory(tests)
