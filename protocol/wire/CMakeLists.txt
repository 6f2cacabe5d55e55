phalanx_add_part(wire PUBLIC tl::expected PRIVATE phalanx::schema)
