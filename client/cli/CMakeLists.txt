find_package(nlohmann_json REQUIRED)

# commands/NAME.cpp defines make_NAME_command().
file(GLOB command_files CONFIGURE_DEPENDS commands/*.cpp)
set(command_lines "")
foreach(command_file IN LISTS command_files)
  get_filename_component(command ${command_file} NAME_WE)
  string(APPEND command_lines "commands.push_back(make_${command}_command());\n")
endforeach()
file(CONFIGURE OUTPUT command_list.inc CONTENT "${command_lines}")

phalanx_add_part(cli
  PUBLIC phalanx::sim
  PRIVATE phalanx::replay nlohmann_json::nlohmann_json
    $<TARGET_NAME_IF_EXISTS:phalanx::config> $<TARGET_NAME_IF_EXISTS:phalanx::wire>
    $<TARGET_NAME_IF_EXISTS:phalanx::bots> $<TARGET_NAME_IF_EXISTS:phalanx::connection>
    $<TARGET_NAME_IF_EXISTS:phalanx::lockstep_client> $<TARGET_NAME_IF_EXISTS:phalanx::thin>)
target_include_directories(phalanx_cli PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

add_executable(phalanx main.cpp)
phalanx_set_compile_options(phalanx)
target_link_libraries(phalanx PRIVATE phalanx::cli)
