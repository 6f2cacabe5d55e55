# The C functions of worlds and peers. phalanx_link_c_library joins them to phalanx::capi_thin.
phalanx_add_part(capi
  PUBLIC phalanx::sim
  PRIVATE phalanx::bots phalanx::config phalanx::desync phalanx::lockstep_client
    phalanx::lockstep_protocol phalanx::playout phalanx::render phalanx::replay)
target_compile_definitions(phalanx_capi PRIVATE PHALANX_BUILDING_LIBRARY)
