# What both programs are made of: flags, settings and exit statuses. Only this part needs CLI11.
phalanx_add_part(command_line PUBLIC phalanx::config)
