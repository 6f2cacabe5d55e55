cmake_minimum_required(VERSION 3.25)
project(phalanx_cpp_examples LANGUAGES CXX)

if(NOT TARGET phalanx::c)
  find_package(phalanx REQUIRED)
endif()

add_executable(peer_player peer_player.cpp)
target_compile_features(peer_player PRIVATE cxx_std_20)
target_link_libraries(peer_player PRIVATE phalanx::c)
