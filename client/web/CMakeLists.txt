# phalanx::web_assets: the browser viewer's files, as a library.
option(PHALANX_BUILD_VIEWER "Embed the browser viewer, which needs Node.js and npm to build" ON)

add_library(phalanx_web_assets STATIC assets.cpp)
add_library(phalanx::web_assets ALIAS phalanx_web_assets)
phalanx_set_compile_options(phalanx_web_assets)

if(PHALANX_BUILD_VIEWER)
  include(viewer.cmake)
  target_sources(phalanx_web_assets PRIVATE ${viewer_asset_table})
  add_dependencies(phalanx_web_assets viewer_workspace)
else()
  target_sources(phalanx_web_assets PRIVATE without_viewer.cpp)
endif()
