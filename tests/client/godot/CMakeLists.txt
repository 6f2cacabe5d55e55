# What needs no Godot. scripts/checks/godot runs the suites in project/.
phalanx_add_tests(godot phalanx::godot_instances)

# It fails on an array in phalanx.h whose length it cannot tell.
add_test(NAME Godot.RecordsAreGeneratedFromTheHeader
  COMMAND client/godot/generate_records.py client/capi/include/phalanx.h
    ${CMAKE_CURRENT_BINARY_DIR}/phalanx_members.h ${CMAKE_CURRENT_BINARY_DIR}/phalanx.gd
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
set_tests_properties(Godot.RecordsAreGeneratedFromTheHeader PROPERTIES LABELS godot)
