#pragma once

#include <gdextension_interface.h>

#include <string>

namespace phalanx::godot {

// The functions of Godot's interface that we use.
#define PHALANX_GODOT_FUNCTIONS(X)                                                \
  X(ClassdbConstructObject2, classdb_construct_object2)                           \
  X(ClassdbRegisterExtensionClass5, classdb_register_extension_class5)            \
  X(ClassdbRegisterExtensionClassMethod, classdb_register_extension_class_method) \
  X(ClassdbUnregisterExtensionClass, classdb_unregister_extension_class)          \
  X(GetVariantFromTypeConstructor, get_variant_from_type_constructor)             \
  X(GetVariantToTypeConstructor, get_variant_to_type_constructor)                 \
  X(GetVariantGetInternalPtrFunc, variant_get_ptr_internal_getter)                \
  X(ImagePtrw, image_ptrw)                                                        \
  X(ObjectSetInstance, object_set_instance)                                       \
  X(PackedByteArrayOperatorIndex, packed_byte_array_operator_index)               \
  X(PackedFloat32ArrayOperatorIndex, packed_float32_array_operator_index)         \
  X(PackedInt32ArrayOperatorIndex, packed_int32_array_operator_index)             \
  X(StringNameNewWithUtf8Chars, string_name_new_with_utf8_chars)                  \
  X(StringNewWithUtf8CharsAndLen2, string_new_with_utf8_chars_and_len2)           \
  X(StringToUtf8Chars, string_to_utf8_chars)                                      \
  X(VariantCall, variant_call)                                                    \
  X(VariantConstruct, variant_construct)                                          \
  X(VariantDestroy, variant_destroy)                                              \
  X(VariantGet, variant_get)                                                      \
  X(VariantGetPtrDestructor, variant_get_ptr_destructor)                          \
  X(VariantGetType, variant_get_type)                                             \
  X(VariantNewCopy, variant_new_copy)                                             \
  X(VariantSet, variant_set)

struct Engine {
#define PHALANX_GODOT_MEMBER(Type, name) GDExtensionInterface##Type name = nullptr;
  PHALANX_GODOT_FUNCTIONS(PHALANX_GODOT_MEMBER)
#undef PHALANX_GODOT_MEMBER
  GDExtensionClassLibraryPtr library = nullptr;
};

// Filled once, as Godot loads the library.
inline Engine engine;

// One of Godot's types that is a single pointer: a String or a StringName.
template <GDExtensionVariantType Type>
class Text {
 public:
  explicit Text(const std::string& text) {
    if constexpr (Type == GDEXTENSION_VARIANT_TYPE_STRING) {
      engine.string_new_with_utf8_chars_and_len2(get(), text.data(),
                                                 static_cast<GDExtensionInt>(text.size()));
    } else {
      engine.string_name_new_with_utf8_chars(get(), text.c_str());
    }
  }
  Text(const Text&) = delete;
  Text& operator=(const Text&) = delete;
  ~Text() { engine.variant_get_ptr_destructor(Type)(get()); }

  void* get() { return &data_; }

 private:
  void* data_ = nullptr;
};

using String = Text<GDEXTENSION_VARIANT_TYPE_STRING>;
using StringName = Text<GDEXTENSION_VARIANT_TYPE_STRING_NAME>;

}  // namespace phalanx::godot
