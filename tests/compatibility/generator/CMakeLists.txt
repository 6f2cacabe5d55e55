phalanx_add_part(battle_generator PUBLIC phalanx::sim)
