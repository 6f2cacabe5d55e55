-- For a scenario's scripts: see docs/scripting.md.
std = "lua54"
max_line_length = 100
read_globals = { "battle" }
globals = {
  "state",
  "on_start", "on_tick", "on_spawn", "on_blow", "on_hit", "on_death", "on_cast", "on_rout",
  "on_rally", "on_built", "on_upgrade", "on_destroyed", "on_seat_order",
}
not_globals = {
  "collectgarbage", "coroutine", "debug", "dofile", "io", "load", "loadfile", "os", "package",
  "require", "utf8", "warn", "math.randomseed", "string.dump", "string.pack", "string.unpack",
}

files["sim/script/annotations"] = { globals = { "battle" }, unused_args = false }
files["tests/fixtures/scripts/exact.lua"] = { globals = { "result" } }
