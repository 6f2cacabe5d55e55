find_package(box2d REQUIRED)
find_package(nlohmann_json REQUIRED)

phalanx_sources_here(sources)
add_executable(speed_bench ${sources} main.cpp)
phalanx_set_compile_options(speed_bench)
target_link_libraries(speed_bench PRIVATE phalanx::sim phalanx::config phalanx::render
  box2d::box2d nlohmann_json::nlohmann_json)

# The overlap limits are results, not timings, so a small press is a test as well.
add_test(NAME Press.StaysWithinTheOverlapLimits COMMAND speed_bench overlap)
set_tests_properties(Press.StaysWithinTheOverlapLimits PROPERTIES LABELS sim)
