// The thin library is phalanx::capi_thin and nothing more, but CMake wants a source of its own.
