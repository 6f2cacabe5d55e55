add_subdirectory(bench)
phalanx_add_tests(bots phalanx::bots phalanx::bot_contest phalanx::config)
