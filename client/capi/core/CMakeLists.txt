# What both C libraries have: errors, handles, orders, frames and clients.
phalanx_add_part(capi_thin
  PRIVATE phalanx::client_session phalanx::frames phalanx::resumable phalanx::schema phalanx::thin
    phalanx::wire Threads::Threads)
target_compile_definitions(phalanx_capi_thin PRIVATE
  PHALANX_BUILDING_LIBRARY PHALANX_VERSION="${PROJECT_VERSION}")
