#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <vector>

namespace phalanx::godot {

// Godot's Variant. Reading one as a type that it is not throws std::invalid_argument.
class Variant {
 public:
  Variant() = default;
  Variant(const Variant& other);
  Variant& operator=(Variant other);
  ~Variant();

  explicit Variant(bool value);
  explicit Variant(std::int64_t value);
  explicit Variant(double value);
  explicit Variant(const std::string& text);
  explicit Variant(const char* text) : Variant(std::string(text == nullptr ? "" : text)) {}
  static Variant array();
  static Variant dictionary();
  // The packed array of std::uint8_t, std::int32_t or float.
  template <class Number>
  static Variant packed(std::span<const Number> numbers);

  bool is_nil() const;
  bool as_bool() const;
  std::int64_t as_integer() const;
  double as_real() const;
  std::string as_string() const;
  // The packed array's own memory, which the script that passed it shares.
  template <class Number>
  std::span<Number> as_packed() const;
  // An Image's own memory.
  std::span<std::uint8_t> as_pixels() const;
  // The items of an array of any kind.
  std::vector<Variant> items() const;

  // Nil for a key that is missing.
  Variant get(const Variant& key) const;
  void set(const char* key, const Variant& value);
  Variant call(const char* method, std::initializer_list<Variant> arguments = {}) const;

 private:
  static Variant of_type(int type);
  void* inner(int type, const char* wanted) const;
  void* self() const { return const_cast<std::byte*>(bytes_.data()); }

  alignas(8) std::array<std::byte, 24> bytes_{};  // zeros are nil
};

// Memory that Godot holds as numbers, seen as records of them, or the other way round.
template <class To, class From>
std::span<To> recast(std::span<From> items) {
  return {reinterpret_cast<To*>(items.data()), items.size_bytes() / sizeof(To)};
}

}  // namespace phalanx::godot
