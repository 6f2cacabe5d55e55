-- The waves of outpost.toml. The colony wins by killing the last, and loses with its keep.

local PASSES = {
  { name = "east", at_cm = { 14000, 0 }, facing_deg = 180 },
  { name = "north", at_cm = { 0, 14000 }, facing_deg = 270 },
  { name = "south", at_cm = { 0, -14000 }, facing_deg = 90 },
}

-- Each comes `wait_s` after the one before, shared among the first so many passes.
local WAVES = {
  { wait_s = 45, ghouls = 120, passes = 1 },
  { wait_s = 50, ghouls = 500, passes = 1 },
  { wait_s = 50, ghouls = 1600, passes = 2 },
  { wait_s = 60, ghouls = 5000, passes = 3 },
  { wait_s = 80, ghouls = 20000, passes = 3 },
}
local GOLD_PER_SECOND_SAVED = 5

battle.variable("wave", 0, { visible = "all" })
battle.variable("next_wave_in_s", WAVES[1].wait_s, { visible = "all" })

local function ghouls_alive()
  return battle.count({ team = "horde", type = "ghoul" })
end

local function send_wave()
  state.wave = state.wave + 1
  local wave, following = WAVES[state.wave], WAVES[state.wave + 1]
  state.next_wave_in_s = following and following.wait_s or 0

  local names = {}
  for number = 1, wave.passes do
    local pass = PASSES[number]
    names[number] = pass.name
    battle.spawn({
      team = "horde",
      type = "ghoul",
      count = (wave.ghouls + wave.passes - number) // wave.passes,
      at_cm = pass.at_cm,
      facing_deg = pass.facing_deg,
      jitter_cm = 10,
      stance = "aggressive",
      order = { kind = "attack_move", to_cm = battle.regiment("keep") },
    })
  end
  local text = "Wave %d: %d ghouls, from the %s."
  battle.message(text:format(state.wave, wave.ghouls, table.concat(names, ", ")), {
    at_cm = PASSES[1].at_cm,
  })
  battle.objective("waves", { team = "colony", progress = state.wave - 1 })
end

function on_start()
  battle.objective("waves", { team = "colony", text = "Outlast the waves", total = #WAVES })
  battle.objective("keep", { team = "colony", text = "Keep the keep standing" })
  battle.objective("keep", { team = "horde", text = "Pull down the keep" })
end

battle.at(1, function()
  battle.message("Train workers at the keep, and send them to the mine and into the woods.", {
    team = "colony",
  })
  battle.message("Wall off the three passes, and build towers behind the walls.", {
    team = "colony",
  })
end)

battle.every(1, function()
  if not battle.regiment("keep").alive then
    battle.objective("keep", { team = "colony", state = "failed" })
    battle.objective("keep", { team = "horde", state = "done" })
    battle.finish("horde", "The keep has fallen.")
  elseif state.wave < #WAVES then
    state.next_wave_in_s = state.next_wave_in_s - 1
    if state.next_wave_in_s == 0 then send_wave() end
  elseif ghouls_alive() <= WAVES[#WAVES].ghouls // 200 then
    -- The last few stragglers are not worth a hunt.
    battle.objective("waves", { team = "colony", progress = #WAVES, state = "done" })
    battle.objective("keep", { team = "colony", state = "done" })
    battle.objective("keep", { team = "horde", state = "failed" })
    battle.finish("colony", "The last wave is broken.")
  end
end)

battle.on_order("call_wave", function(order)
  if order.team ~= "colony" then return "only the colony can call a wave" end
  if state.wave == #WAVES then return "there are no more waves" end
  if ghouls_alive() > 0 then return "ghouls of the last wave are still alive" end
  battle.add_resource("colony", "gold", GOLD_PER_SECOND_SAVED * state.next_wave_in_s)
  send_wave()
end)
