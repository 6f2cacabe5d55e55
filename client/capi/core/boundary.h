#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <stdexcept>
#include <string>
#include <tl/expected.hpp>
#include <vector>

#include "client/capi/include/phalanx.h"

// Every C function must catch all exceptions anyway, so in this part a failure is thrown.
namespace phalanx::capi {

class Failure : public std::runtime_error {
 public:
  Failure(phalanx_error code, const std::string& message)
      : std::runtime_error(message), code_(code) {}

  phalanx_error code() const { return code_; }

 private:
  phalanx_error code_;
};

// For a catch block. It sets the thread's last error.
phalanx_error report_current_exception() noexcept;

// The body of every C function.
template <class Body>
phalanx_error guarded(const Body& body) noexcept {
  try {
    body();
    return PHALANX_OK;
  } catch (...) {
    return report_current_exception();
  }
}

template <class T>
T value_or_fail(tl::expected<T, std::string> result, phalanx_error code) {
  if (!result) throw Failure(code, result.error());
  return std::move(*result);
}

[[noreturn]] void fail_on_null(const char* name);
void check_struct_size(std::uint32_t given, std::size_t known, const char* name);
void check_count(std::size_t count, std::size_t most, const char* name);
void check_flags(std::uint32_t flags, std::uint32_t known, const char* name);
// Gives the value, which must be from 0 to `last`.
std::int32_t checked_choice(std::int32_t value, std::int32_t last, const char* name);
// Gives the index, which must be below `count`.
std::size_t checked_index(std::int64_t index, std::size_t count, const char* name);

template <class T>
T& required(T* pointer, const char* name) {
  if (pointer == nullptr) fail_on_null(name);
  return *pointer;
}

// A result that is zero unless the call succeeds.
template <class T>
T& cleared(T* pointer, const char* name) {
  return required(pointer, name) = T{};
}

// Not for a struct that has grown: see read_grown.
template <class Struct>
const Struct& struct_to_read(const Struct* given, const char* name) {
  check_struct_size(required(given, name).struct_size, sizeof(Struct), name);
  return *given;
}

// For a struct that has grown from `first_size`. The members that an older caller lacks are zero.
template <class Struct>
Struct read_grown(const Struct* given, std::size_t first_size, const char* name) {
  if (given == nullptr) fail_on_null(name);
  std::uint32_t size = 0;
  std::memcpy(&size, given, sizeof size);
  if (size != first_size) check_struct_size(size, sizeof(Struct), name);
  Struct whole{};
  std::memcpy(&whole, given, size);
  return whole;
}

inline phalanx_order struct_to_read(const phalanx_order* given, const char* name) {
  return read_grown(given, offsetof(phalanx_order, frontage_cm), name);
}

template <class Struct>
Struct& struct_to_fill(Struct* given, const char* name) {
  check_struct_size(required(given, name).struct_size, sizeof(Struct), name);
  return *given = Struct{.struct_size = sizeof(Struct)};
}

// For a struct that has grown from `first_size`. An older caller gets the members that it knows.
template <class Struct, class Fill>
void fill_grown(Struct* given, std::size_t first_size, const char* name, const Fill& fill) {
  if (given == nullptr) fail_on_null(name);
  const std::uint32_t size = given->struct_size;
  if (size != first_size) check_struct_size(size, sizeof(Struct), name);
  Struct whole{.struct_size = size};
  std::memcpy(given, &whole, size);  // which stands if `fill` throws
  fill(whole);
  std::memcpy(given, &whole, size);
}

template <class T>
std::span<const T> list_to_read(const T* items, std::size_t count, std::size_t most,
                                const char* name) {
  check_count(count, most, name);
  if (count > 0 && items == nullptr) fail_on_null(name);
  return {items, count};
}

// Null reads as empty.
std::string read_text(const char* text, std::size_t most_bytes, const char* name);
std::vector<std::string> read_texts(const char* const* texts, std::size_t count, std::size_t most,
                                    const char* name);

template <class List>
std::uint32_t count_of(const List& list) {
  return static_cast<std::uint32_t>(list.size());
}

}  // namespace phalanx::capi
