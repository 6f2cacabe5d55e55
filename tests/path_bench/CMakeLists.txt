phalanx_sources_here(sources)
add_executable(path_bench ${sources} main.cpp ../bench/country.cpp ../bench/timed_world.cpp)
phalanx_set_compile_options(path_bench)
target_link_libraries(path_bench PRIVATE phalanx::sim phalanx::config)
