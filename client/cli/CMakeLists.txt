find_package(nlohmann_json REQUIRED)
pkg_check_modules(SPNG REQUIRED IMPORTED_TARGET spng)

phalanx_add_part(cli
  PUBLIC phalanx::sim
  PRIVATE phalanx::bots phalanx::command_line phalanx::lockstep_client phalanx::replay
    phalanx::resumable phalanx::thin phalanx::token phalanx::wire phalanx::render
    phalanx::lockstep_protocol nlohmann_json::nlohmann_json PkgConfig::SODIUM PkgConfig::SPNG
    Threads::Threads)

add_executable(phalanx main.cpp)
phalanx_set_compile_options(phalanx)
target_link_libraries(phalanx PRIVATE phalanx::cli)
