-- How ridge.toml is won: an army breaks once too many of its men are dead or running.

local BREAKING_PERCENT = 60
local ENEMY = { saxons = "normans", normans = "saxons" }
local ARMY = { saxons = "Saxon", normans = "Norman" }

battle.team_field("mustered", 0)
battle.team_field("percent_broken", 0, { visible = "all" })
battle.variable("crest_reached", false)

local function men_standing(team)
  local men = 0
  for _, regiment in ipairs(battle.regiments({ team = team })) do
    if not regiment.routing then men = men + regiment.size end
  end
  return men
end

function on_start()
  for name, enemy in pairs(ENEMY) do
    battle.team(name).mustered = men_standing(name)
    battle.objective("break", {
      team = name,
      text = "Break the " .. ARMY[enemy] .. " army (percent dead or running)",
      total = BREAKING_PERCENT,
    })
  end
  battle.objective("dusk", { team = "saxons", text = "Or hold out until dusk" })
end

battle.every(1, function()
  for name, enemy in pairs(ENEMY) do
    local team = battle.team(name)
    team.percent_broken = 100 - 100 * men_standing(name) // team.mustered
    local is_broken = team.percent_broken >= BREAKING_PERCENT
    battle.objective("break", {
      team = enemy,
      progress = math.min(team.percent_broken, BREAKING_PERCENT),
      state = is_broken and "done" or "open",
    })
    if is_broken then return battle.finish(enemy, "The " .. ARMY[name] .. " army is routed.") end
  end
end)

battle.on_enter("crest", function(unit)
  if unit.team == "normans" and not state.crest_reached then
    state.crest_reached = true
    battle.message("The Normans have reached the crest.", { at_cm = unit })
  end
end)

local function report(regiment, news)
  battle.message("The " .. regiment.name .. news, { team = regiment.team, at_cm = regiment })
end

function on_rout(regiment) report(regiment, " are running!") end

function on_rally(regiment) report(regiment, " have rallied.") end

function on_death(unit)
  if unit.type ~= "general" then return end
  battle.message(unit.regiment.name .. " has fallen!", { at_cm = unit })
  battle.apply_status(battle.units({ team = unit.team }), "leaderless")
end
