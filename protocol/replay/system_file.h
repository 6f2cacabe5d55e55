#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <string>

// What output files need beyond standard C. Each call leaves the cause of a failure in errno.
// Devices and pipes have no single writer and no size, and are never synced.
namespace phalanx::replay::system_file {

// Paths are UTF-8. Windows would take plain chars to be in its local code page.
inline std::filesystem::path path_of(const std::string& utf8) {
  return std::u8string(utf8.begin(), utf8.end());
}

// Opens it for writing at its end, and keeps other writers out until it is closed or the process
// dies. Null on failure; the cause is EBUSY if it has a writer.
std::FILE* open_alone(const std::string& path, bool must_be_new);
bool has_writer(const std::string& path);

bool cut(std::FILE* file, std::uint64_t size_bytes);
bool sync(std::FILE* file);
// A new file survives a power cut only once its folder's entry does. Not every system can.
void sync_entry(const std::string& path);

}  // namespace phalanx::replay::system_file
