find_package(nlohmann_json REQUIRED)

phalanx_add_part(cli
  PUBLIC phalanx::sim
  PRIVATE phalanx::bots phalanx::command_line phalanx::connection phalanx::lockstep_client
    phalanx::replay phalanx::thin phalanx::token phalanx::wire phalanx::lockstep_protocol
    nlohmann_json::nlohmann_json Threads::Threads)

add_executable(phalanx main.cpp)
phalanx_set_compile_options(phalanx)
target_link_libraries(phalanx PRIVATE phalanx::cli)
