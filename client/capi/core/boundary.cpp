#include "client/capi/core/boundary.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <new>
#include <string_view>

namespace phalanx::capi {
namespace {

constexpr std::size_t kMaxListedTextBytes = 4'096;
constexpr std::size_t kMaxErrorBytes = 8'192;

// Not a string: it must work without memory, and leave no destructor behind in an unloaded library.
thread_local std::array<char, kMaxErrorBytes> last_error{};

phalanx_error set_last_error(phalanx_error code, std::string_view message) {
  const auto continues_a_character = [](char byte) { return (byte & 0xc0) == 0x80; };
  std::size_t length = std::min(message.size(), last_error.size() - 1);
  while (length > 0 && length < message.size() && continues_a_character(message[length])) --length;
  *std::copy_n(message.begin(), length, last_error.begin()) = '\0';
  return code;
}

}  // namespace

phalanx_error report_current_exception() noexcept {
  try {
    throw;
  } catch (const Failure& failure) {
    return set_last_error(failure.code(), failure.what());
  } catch (const std::bad_alloc&) {
    return set_last_error(PHALANX_ERROR_MEMORY, "out of memory");
  } catch (const std::exception& exception) {
    return set_last_error(PHALANX_ERROR_INTERNAL, exception.what());
  } catch (...) {
    return set_last_error(PHALANX_ERROR_INTERNAL, "an exception of unknown type");
  }
}

void fail_on_null(const char* name) {
  throw Failure(PHALANX_ERROR_ARGUMENT, std::string(name) + " is null");
}

void check_struct_size(std::uint32_t given, std::size_t known, const char* name) {
  if (given == known) return;
  throw Failure(PHALANX_ERROR_SIZE,
                std::string(name) + ": struct_size is " + std::to_string(given) +
                    " and should be " + std::to_string(known) +
                    (given > known ? "; is the library older than the header?" : ""));
}

void check_count(std::size_t count, std::size_t most, const char* name) {
  if (count <= most) return;
  throw Failure(PHALANX_ERROR_SIZE, std::string(name) + ": " + std::to_string(count) +
                                        " is more than the limit of " + std::to_string(most));
}

void check_flags(std::uint32_t flags, std::uint32_t known, const char* name) {
  if ((flags & ~known) == 0) return;
  throw Failure(PHALANX_ERROR_ARGUMENT,
                std::string(name) + " has unknown bits: " + std::to_string(flags & ~known));
}

std::int32_t checked_choice(std::int32_t value, std::int32_t last, const char* name) {
  if (value >= 0 && value <= last) return value;
  throw Failure(PHALANX_ERROR_ARGUMENT, std::string(name) + " must be from 0 to " +
                                            std::to_string(last) + ", not " +
                                            std::to_string(value));
}

std::size_t checked_index(std::int64_t index, std::size_t count, const char* name) {
  if (index >= 0 && static_cast<std::size_t>(index) < count) return static_cast<std::size_t>(index);
  throw Failure(PHALANX_ERROR_NOT_FOUND, "there is no " + std::string(name) + " " +
                                             std::to_string(index) + ": there are " +
                                             std::to_string(count) + ", counted from 0");
}

std::string read_text(const char* text, std::size_t most_bytes, const char* name) {
  const std::string_view view = text == nullptr ? "" : text;
  check_count(view.size(), most_bytes, (std::string("the bytes of ") + name).c_str());
  return std::string(view);
}

std::vector<std::string> read_texts(const char* const* texts, std::size_t count, std::size_t most,
                                    const char* name) {
  std::vector<std::string> read;
  for (const char* text : list_to_read(texts, count, most, name)) {
    if (text == nullptr) fail_on_null((std::string("one of ") + name).c_str());
    read.push_back(read_text(text, kMaxListedTextBytes, name));
  }
  return read;
}

}  // namespace phalanx::capi

const char* phalanx_last_error() { return phalanx::capi::last_error.data(); }

const char* phalanx_error_name(phalanx_error error) {
  static constexpr std::array kNames{"ok",        "handle",   "size",     "argument", "state",
                                     "not_found", "scenario", "snapshot", "order",    "io",
                                     "daemon",    "memory",   "internal"};
  static_assert(kNames.size() == PHALANX_ERROR_INTERNAL + 1);
  return error >= 0 && error < std::ssize(kNames) ? kNames[error] : "unknown";
}

uint32_t phalanx_api_version() { return PHALANX_API_VERSION; }

const char* phalanx_version() { return PHALANX_VERSION; }
