#pragma once

#include <functional>
#include <span>
#include <stdexcept>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include "client/godot/extension/records.h"
#include "client/godot/extension/variant.h"

namespace phalanx::godot {

// A C++ class that scripts see as a RefCounted. A method that throws gives them null, and its
// message is then what `last_error` returns. Any other gives its result, or true if it has none.
struct NativeClass {
  using Arguments = std::span<const Variant* const>;

  struct Method {
    const char* name;
    std::function<Variant(void* instance, Arguments arguments)> call;
  };

  const char* name;
  void* (*create)();
  void (*destroy)(void* instance);
  std::vector<Method> methods;
};

template <class Class>
NativeClass native_class(const char* name, std::vector<NativeClass::Method> methods) {
  return {name, []() -> void* { return new Class; },
          [](void* instance) { delete static_cast<Class*>(instance); }, std::move(methods)};
}

template <class Class, class Result, class... Parameters>
NativeClass::Method method(const char* name, Result (Class::*function)(Parameters...)) {
  return {name, [function](void* instance, NativeClass::Arguments arguments) {
            if (arguments.size() != sizeof...(Parameters)) {
              throw std::invalid_argument("the number of arguments is wrong");
            }
            [[maybe_unused]] Reader reader;
            [[maybe_unused]] auto next = arguments.begin();
            // Braces evaluate from left to right.
            std::tuple<Class*, std::decay_t<Parameters>...> values{
                static_cast<Class*>(instance), reader.read<std::decay_t<Parameters>>(**next++)...};
            if constexpr (std::is_void_v<Result>) {
              std::apply(function, values);
              return Variant(true);
            } else {
              return to_variant(std::apply(function, values));
            }
          }};
}

NativeClass native_battle_class();
NativeClass crowd_class();
NativeClass skinner_class();

}  // namespace phalanx::godot
