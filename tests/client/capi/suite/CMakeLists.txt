phalanx_add_tests(capi phalanx::c phalanx::harness phalanx::replay Threads::Threads)
add_dependencies(capi_tests phalanx phalanxd offline thin_viewer peer_player)
target_compile_definitions(capi_tests PRIVATE
  FULL_LIBRARY="$<TARGET_FILE:phalanx_c>" THIN_LIBRARY="$<TARGET_FILE:phalanx_c_thin>"
  EXAMPLE_FOLDER="$<TARGET_FILE_DIR:offline>" NM_PROGRAM="${CMAKE_NM}")
