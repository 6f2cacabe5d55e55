# Only the part that needs no Godot. scripts/godot_zip builds the rest, from extension/.
phalanx_add_part(godot_instances)
