phalanx_add_subfolders()
