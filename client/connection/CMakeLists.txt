find_package(Boost 1.81 REQUIRED)

phalanx_add_part(connection PUBLIC phalanx::wire PRIVATE Boost::headers Threads::Threads)
