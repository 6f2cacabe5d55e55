add_executable(viewers_bench main.cpp)
phalanx_set_compile_options(viewers_bench)
target_link_libraries(viewers_bench PRIVATE
  phalanx::harness phalanx::connection phalanx::thin Threads::Threads)
add_dependencies(viewers_bench phalanxd)
