function on_start()
  battle.objective("drill", { text = "Drill" })
end

battle.every(1, function()
  battle.message("Left, right")
end)
