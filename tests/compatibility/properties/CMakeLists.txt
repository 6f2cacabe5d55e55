phalanx_add_tests(random_battles phalanx::battle_generator phalanx::replay phalanx::wall_watch)
