#pragma once

#include <stdexcept>
#include <string>
#include <tl/expected.hpp>
#include <type_traits>

namespace phalanx::compatibility {

// Throws the error, which fails the test.
template <class Value, class Error>
Value must(tl::expected<Value, Error> result) {
  if (result) return std::move(*result);
  if constexpr (std::is_same_v<Error, std::string>) {
    throw std::runtime_error(result.error());
  } else {
    throw std::runtime_error(result.error().message);
  }
}

}  // namespace phalanx::compatibility
