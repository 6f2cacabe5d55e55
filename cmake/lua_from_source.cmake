# The target PkgConfig::LUA, from the release that is unpacked in LUA_SOURCE_DIR, for a cross
# compiler. Like Debian's liblua5.4-c++, it is compiled as C++, so its errors run destructors.
file(GLOB lua_sources ${LUA_SOURCE_DIR}/src/*.c)
# Not the programs, nor the libraries that scripts never get.
list(FILTER lua_sources EXCLUDE REGEX "/(luac?|linit|loadlib|l(coro|db|io|os|utf8)lib)\\.c$")
set_source_files_properties(${lua_sources} PROPERTIES LANGUAGE CXX)
add_library(lua STATIC ${lua_sources})
set_target_properties(lua PROPERTIES UNITY_BUILD OFF)
# Windows' own printf spells exponents and infinity differently.
target_compile_definitions(lua PRIVATE LUA_COMPAT_5_3 __USE_MINGW_ANSI_STDIO=1)
target_include_directories(lua SYSTEM PUBLIC ${LUA_SOURCE_DIR}/src)
add_library(PkgConfig::LUA ALIAS lua)
