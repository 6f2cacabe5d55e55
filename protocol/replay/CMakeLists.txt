phalanx_add_part(replay PUBLIC phalanx::sim PRIVATE phalanx::lockstep_protocol)
target_include_directories(phalanx_replay SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
target_compile_definitions(phalanx_replay PRIVATE
  PHALANX_VERSION="${PROJECT_VERSION}"
  PHALANX_TARGET="${CMAKE_SYSTEM_NAME} ${CMAKE_SYSTEM_PROCESSOR} $<CONFIG>")
