add_subdirectory(${PROJECT_SOURCE_DIR}/examples/morale morale)
foreach(target morale morale_c morale_phalanx morale_phalanxd)
  phalanx_set_compile_options(${target})
endforeach()

phalanx_add_tests(examples morale phalanx::config phalanx::harness)
add_dependencies(examples_tests phalanx morale_phalanx morale_phalanxd)
target_compile_definitions(examples_tests PRIVATE
  MORALE_PHALANX="$<TARGET_FILE:morale_phalanx>" MORALE_PHALANXD="$<TARGET_FILE:morale_phalanxd>")

phalanx_add_pytest(Manual ${CMAKE_CURRENT_SOURCE_DIR}/test_manual.py
  ENVIRONMENT PYTHONDONTWRITEBYTECODE=1 TEST_PROGRAMS=$<TARGET_FILE_DIR:phalanx>)
