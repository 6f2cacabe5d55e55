#include "protocol/replay/system_file.h"

#include <fcntl.h>
#include <sys/stat.h>

#include <cerrno>

#ifdef _WIN32
#include <io.h>
#include <share.h>
#else
#include <sys/file.h>
#include <unistd.h>
#endif

namespace phalanx::replay::system_file {

#ifdef _WIN32

namespace {

// Windows itself keeps a second writer from opening the file.
int open_unshared(const std::string& path, int flags) {
  constexpr unsigned long kSharingViolation = 32;
  int descriptor = -1;
  _doserrno = 0;
  _wsopen_s(&descriptor, path_of(path).c_str(),
            flags | _O_WRONLY | _O_APPEND | _O_BINARY | _O_NOINHERIT, _SH_DENYWR,
            _S_IREAD | _S_IWRITE);
  if (descriptor < 0 && _doserrno == kSharingViolation) errno = EBUSY;
  return descriptor;
}

bool is_regular(std::FILE* file) {
  struct _stat64 status {};
  return _fstat64(_fileno(file), &status) == 0 && (status.st_mode & _S_IFMT) == _S_IFREG;
}

}  // namespace

std::FILE* open_alone(const std::string& path, bool must_be_new) {
  const int descriptor = open_unshared(path, _O_CREAT | (must_be_new ? _O_EXCL : 0));
  return descriptor < 0 ? nullptr : _fdopen(descriptor, "ab");
}

bool has_writer(const std::string& path) {
  const int descriptor = open_unshared(path, 0);
  if (descriptor < 0) return errno == EBUSY;
  _close(descriptor);
  return false;
}

bool cut(std::FILE* file, std::uint64_t size_bytes) {
  return !is_regular(file) || _chsize_s(_fileno(file), static_cast<long long>(size_bytes)) == 0;
}

bool sync(std::FILE* file) { return !is_regular(file) || _commit(_fileno(file)) == 0; }

void sync_entry(const std::string& /*path*/) {}

#else

namespace {

bool is_regular(std::FILE* file) {
  struct stat status {};
  return fstat(fileno(file), &status) == 0 && S_ISREG(status.st_mode);
}

// Any other failure is a file system without locks, which is no reason to refuse.
bool is_locked_by_another(int descriptor, int kind) {
  return flock(descriptor, kind | LOCK_NB) != 0 && errno == EWOULDBLOCK;
}

}  // namespace

std::FILE* open_alone(const std::string& path, bool must_be_new) {
  std::FILE* const file = std::fopen(path.c_str(), must_be_new ? "abxe" : "abe");
  if (file == nullptr || !is_regular(file) || !is_locked_by_another(fileno(file), LOCK_EX)) {
    return file;
  }
  static_cast<void>(std::fclose(file));
  errno = EBUSY;
  return nullptr;
}

bool has_writer(const std::string& path) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored)) return false;
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return false;
  const bool is_locked = is_locked_by_another(descriptor, LOCK_SH);
  close(descriptor);
  return is_locked;
}

bool cut(std::FILE* file, std::uint64_t size_bytes) {
  return !is_regular(file) || ftruncate(fileno(file), static_cast<off_t>(size_bytes)) == 0;
}

// EINVAL is a file system that cannot sync.
bool sync(std::FILE* file) {
  return !is_regular(file) || fsync(fileno(file)) == 0 || errno == EINVAL;
}

void sync_entry(const std::string& path) {
  const std::filesystem::path folder = std::filesystem::path(path).parent_path() / ".";
  const int descriptor = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (descriptor < 0) return;
  fsync(descriptor);
  close(descriptor);
}

#endif

}  // namespace phalanx::replay::system_file
