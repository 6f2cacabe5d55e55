find_package(box2d REQUIRED)

add_executable(press_bench box2d_press.cpp main.cpp press.cpp)
phalanx_set_compile_options(press_bench)
target_link_libraries(press_bench PRIVATE phalanx::sim box2d::box2d)

# The overlap limits are results, not timings, so a small press is a test as well.
add_test(NAME Press.StaysWithinTheOverlapLimits COMMAND press_bench --overlap-only)
set_tests_properties(Press.StaysWithinTheOverlapLimits PROPERTIES LABELS sim)
