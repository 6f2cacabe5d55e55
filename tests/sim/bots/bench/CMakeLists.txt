phalanx_add_part(bot_contest PUBLIC phalanx::bots PRIVATE phalanx::config)

add_executable(bots_bench main.cpp)
phalanx_set_compile_options(bots_bench)
target_link_libraries(bots_bench PRIVATE phalanx::bot_contest)
