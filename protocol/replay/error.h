#pragma once

#include <string>
#include <tl/expected.hpp>

namespace phalanx::replay {

struct Error {
  enum class Kind {
    kBadInput,  // the file is missing, in the way, or not what it should be
    kIo,        // the system failed to read or write it
    kMismatch,  // this build does not reproduce its hashes
  };

  Kind kind = Kind::kBadInput;
  std::string message;  // starts with the file's name
};

template <typename T = void>
using Result = tl::expected<T, Error>;

inline tl::unexpected<Error> bad_file(const std::string& path, const std::string& cause) {
  return tl::unexpected(Error{Error::Kind::kBadInput, path + ": " + cause});
}

}  // namespace phalanx::replay
