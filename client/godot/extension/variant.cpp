#include "client/godot/extension/variant.h"

#include <algorithm>
#include <stdexcept>
#include <type_traits>
#include <utility>

#include "client/godot/extension/engine.h"

namespace phalanx::godot {
namespace {

template <class Number>
constexpr GDExtensionVariantType kPackedType =
    std::is_same_v<Number, float>          ? GDEXTENSION_VARIANT_TYPE_PACKED_FLOAT32_ARRAY
    : std::is_same_v<Number, std::int32_t> ? GDEXTENSION_VARIANT_TYPE_PACKED_INT32_ARRAY
                                           : GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY;

}  // namespace

Variant::Variant(const Variant& other) { engine.variant_new_copy(self(), other.self()); }

Variant& Variant::operator=(Variant other) {
  std::swap(bytes_, other.bytes_);
  return *this;
}

Variant::~Variant() { engine.variant_destroy(self()); }

Variant::Variant(bool value) {
  GDExtensionBool flag = value ? 1 : 0;
  engine.get_variant_from_type_constructor(GDEXTENSION_VARIANT_TYPE_BOOL)(self(), &flag);
}

Variant::Variant(std::int64_t value) {
  engine.get_variant_from_type_constructor(GDEXTENSION_VARIANT_TYPE_INT)(self(), &value);
}

Variant::Variant(double value) {
  engine.get_variant_from_type_constructor(GDEXTENSION_VARIANT_TYPE_FLOAT)(self(), &value);
}

Variant::Variant(const std::string& text) {
  String string(text);
  engine.get_variant_from_type_constructor(GDEXTENSION_VARIANT_TYPE_STRING)(self(), string.get());
}

Variant Variant::of_type(int type) {
  Variant made;
  GDExtensionCallError error{};
  engine.variant_construct(static_cast<GDExtensionVariantType>(type), made.self(), nullptr, 0,
                           &error);
  return made;
}

Variant Variant::array() { return of_type(GDEXTENSION_VARIANT_TYPE_ARRAY); }
Variant Variant::dictionary() { return of_type(GDEXTENSION_VARIANT_TYPE_DICTIONARY); }

template <class Number>
Variant Variant::packed(std::span<const Number> numbers) {
  Variant made = of_type(kPackedType<Number>);
  made.call("resize", {Variant(static_cast<std::int64_t>(numbers.size()))});
  const std::span<Number> room = made.as_packed<Number>();
  if (room.size() != numbers.size()) throw std::bad_alloc();
  std::copy(numbers.begin(), numbers.end(), room.begin());
  return made;
}

void* Variant::inner(int type, const char* wanted) const {
  const GDExtensionVariantType actual = engine.variant_get_type(self());
  if (actual != type) throw std::invalid_argument(std::string("a value is not ") + wanted);
  return engine.variant_get_ptr_internal_getter(actual)(self());
}

bool Variant::is_nil() const {
  return engine.variant_get_type(self()) == GDEXTENSION_VARIANT_TYPE_NIL;
}

bool Variant::as_bool() const {
  return *static_cast<bool*>(inner(GDEXTENSION_VARIANT_TYPE_BOOL, "true or false"));
}

std::int64_t Variant::as_integer() const {
  return *static_cast<std::int64_t*>(inner(GDEXTENSION_VARIANT_TYPE_INT, "an integer"));
}

double Variant::as_real() const {
  if (engine.variant_get_type(self()) == GDEXTENSION_VARIANT_TYPE_INT) {
    return static_cast<double>(as_integer());
  }
  return *static_cast<double*>(inner(GDEXTENSION_VARIANT_TYPE_FLOAT, "a number"));
}

std::string Variant::as_string() const {
  const void* string = inner(GDEXTENSION_VARIANT_TYPE_STRING, "a String");
  const GDExtensionInt length = engine.string_to_utf8_chars(string, nullptr, 0);
  std::string text(static_cast<std::size_t>(length), '\0');
  engine.string_to_utf8_chars(string, text.data(), length);
  return text;
}

template <class Number>
std::span<Number> Variant::as_packed() const {
  void* array = inner(kPackedType<Number>, "the right kind of packed array");
  const auto size = static_cast<std::size_t>(call("size").as_integer());
  if (size == 0) return {};
  if constexpr (std::is_same_v<Number, float>) {
    return {engine.packed_float32_array_operator_index(array, 0), size};
  } else if constexpr (std::is_same_v<Number, std::int32_t>) {
    return {engine.packed_int32_array_operator_index(array, 0), size};
  } else {
    return {engine.packed_byte_array_operator_index(array, 0), size};
  }
}

std::span<std::uint8_t> Variant::as_pixels() const {
  if (!call("is_class", {Variant("Image")}).as_bool()) {
    throw std::invalid_argument("a value is not an Image");
  }
  GDExtensionObjectPtr image = nullptr;
  engine.get_variant_to_type_constructor(GDEXTENSION_VARIANT_TYPE_OBJECT)(&image, self());
  return {engine.image_ptrw(image), static_cast<std::size_t>(call("get_data_size").as_integer())};
}

std::vector<Variant> Variant::items() const {
  std::vector<Variant> all(static_cast<std::size_t>(call("size").as_integer()));
  for (std::size_t i = 0; i < all.size(); ++i) all[i] = get(Variant(static_cast<std::int64_t>(i)));
  return all;
}

Variant Variant::get(const Variant& key) const {
  Variant value;
  GDExtensionBool is_valid = 0;
  engine.variant_get(self(), key.self(), value.self(), &is_valid);
  return is_valid != 0 ? value : Variant();
}

void Variant::set(const char* key, const Variant& value) {
  GDExtensionBool is_valid = 0;
  engine.variant_set(self(), Variant(key).self(), value.self(), &is_valid);
}

Variant Variant::call(const char* method, std::initializer_list<Variant> arguments) const {
  std::vector<GDExtensionConstVariantPtr> pointers;
  pointers.reserve(arguments.size());
  for (const Variant& argument : arguments) pointers.push_back(argument.self());
  Variant result;
  GDExtensionCallError error{};
  engine.variant_call(self(), StringName(method).get(), pointers.data(),
                      static_cast<GDExtensionInt>(pointers.size()), result.self(), &error);
  if (error.error != GDEXTENSION_CALL_OK) {
    throw std::invalid_argument(std::string("a value has no method ") + method);
  }
  return result;
}

template Variant Variant::packed(std::span<const std::uint8_t>);
template Variant Variant::packed(std::span<const std::int32_t>);
template Variant Variant::packed(std::span<const float>);
template std::span<std::uint8_t> Variant::as_packed() const;
template std::span<std::int32_t> Variant::as_packed() const;
template std::span<float> Variant::as_packed() const;

}  // namespace phalanx::godot
