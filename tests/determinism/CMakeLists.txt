include(verifiers.cmake)
add_determinism_program(pin_recordings pin_main.cpp pins phalanx::bots phalanx::replay)
add_determinism_program(flawed_phalanx flawed_main.cpp phalanx::cli)

# add_compiled_levels_test(NAME flags...)
function(add_compiled_levels_test name)
  add_test(NAME compiled_levels.${name}
    COMMAND ${CMAKE_CXX_COMPILER} -std=c++20 -fsyntax-only -I${PROJECT_SOURCE_DIR}
            -I${HIGHWAY_INCLUDE_DIR} ${ARGN} ${CMAKE_CURRENT_SOURCE_DIR}/compiled_levels.cpp)
  set_tests_properties(compiled_levels.${name} PROPERTIES LABELS determinism)
endfunction()

find_path(HIGHWAY_INCLUDE_DIR hwy/highway.h REQUIRED)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  foreach(cpu IN ITEMS x86-64 haswell skylake-avx512 sapphirerapids)
    add_compiled_levels_test(${cpu} -march=${cpu})
  endforeach()
  add_compiled_levels_test(without_dispatch
    -DWANTED_TARGETS=HWY_AVX2 -march=skylake-avx512 -DHWY_COMPILE_ONLY_STATIC)
endif()

# toolchain/ is a project of its own.
add_subdirectory(tests)
