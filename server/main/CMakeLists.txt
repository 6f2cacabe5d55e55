# The daemon's main, which alone knows of the browser viewer.
phalanx_add_part(daemon_main PUBLIC phalanx::host PRIVATE phalanx::web_assets)

add_executable(phalanxd main.cpp)
phalanx_set_compile_options(phalanxd)
target_link_libraries(phalanxd PRIVATE phalanx::daemon_main)
