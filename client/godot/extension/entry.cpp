// What Godot calls: the library's entry point, and through it the registration of the classes.
#include <exception>
#include <string>
#include <vector>

#include "client/godot/extension/engine.h"
#include "client/godot/extension/native_class.h"

namespace phalanx::godot {
namespace {

constexpr std::uint32_t kFarewellTimeoutMs = 3000;
constexpr std::uint32_t kUsageNilIsVariant = 1U << 17U;

struct Instance {
  void* object;
  std::string last_error;
};

std::vector<NativeClass>& native_classes() {
  static std::vector<NativeClass> classes{native_battle_class(), crowd_class(), skinner_class()};
  return classes;
}

GDExtensionObjectPtr create_instance(void* description, GDExtensionBool /*notifies*/) {
  const auto& native = *static_cast<const NativeClass*>(description);
  GDExtensionObjectPtr owner = engine.classdb_construct_object2(StringName("RefCounted").get());
  engine.object_set_instance(owner, StringName(native.name).get(), new Instance{native.create()});
  return owner;
}

void free_instance(void* description, GDExtensionClassInstancePtr pointer) {
  auto* instance = static_cast<Instance*>(pointer);
  static_cast<const NativeClass*>(description)->destroy(instance->object);
  delete instance;
}

// With no `method`, this is `last_error`.
void call_method(void* method, GDExtensionClassInstancePtr pointer,
                 const GDExtensionConstVariantPtr* arguments, GDExtensionInt count,
                 GDExtensionVariantPtr result, GDExtensionCallError* error) {
  auto& instance = *static_cast<Instance*>(pointer);
  const NativeClass::Arguments given(reinterpret_cast<const Variant* const*>(arguments),
                                     static_cast<std::size_t>(count));
  error->error = GDEXTENSION_CALL_OK;
  try {
    *static_cast<Variant*>(result) =
        method == nullptr ? Variant(instance.last_error)
                          : static_cast<NativeClass::Method*>(method)->call(instance.object, given);
  } catch (const std::exception& failure) {
    instance.last_error = failure.what();
  }
}

// Godot passes Variants to a method with variable arguments, so one function can call them all.
void register_method(StringName& owner, const char* name, NativeClass::Method* method) {
  StringName method_name(name), no_name("");
  String no_hint("");
  GDExtensionPropertyInfo result{.name = no_name.get(),
                                 .class_name = no_name.get(),
                                 .hint_string = no_hint.get(),
                                 .usage = kUsageNilIsVariant};
  const GDExtensionClassMethodInfo info{
      .name = method_name.get(),
      .method_userdata = method,
      .call_func = call_method,
      .method_flags = GDEXTENSION_METHOD_FLAG_NORMAL | GDEXTENSION_METHOD_FLAG_VARARG,
      .has_return_value = 1,
      .return_value_info = &result};
  engine.classdb_register_extension_class_method(engine.library, owner.get(), &info);
}

void initialize(void* /*data*/, GDExtensionInitializationLevel level) {
  if (level != GDEXTENSION_INITIALIZATION_SCENE) return;
  for (NativeClass& native : native_classes()) {
    StringName name(native.name);
    const GDExtensionClassCreationInfo5 info{.is_exposed = 1,
                                             .create_instance_func = create_instance,
                                             .free_instance_func = free_instance,
                                             .class_userdata = &native};
    engine.classdb_register_extension_class5(engine.library, name.get(),
                                             StringName("RefCounted").get(), &info);
    register_method(name, "last_error", nullptr);
    for (NativeClass::Method& each : native.methods) register_method(name, each.name, &each);
  }
}

void deinitialize(void* /*data*/, GDExtensionInitializationLevel level) {
  if (level != GDEXTENSION_INITIALIZATION_SCENE) return;
  for (const NativeClass& native : native_classes()) {
    engine.classdb_unregister_extension_class(engine.library, StringName(native.name).get());
  }
  // Godot unloads the libraries next, and a closed client may still be saying farewell.
  phalanx_wait_for_threads(kFarewellTimeoutMs);
}

}  // namespace

#ifdef _WIN32
#define PHALANX_GODOT_EXPORT __declspec(dllexport)
#else
#define PHALANX_GODOT_EXPORT __attribute__((visibility("default")))
#endif

extern "C" PHALANX_GODOT_EXPORT GDExtensionBool
phalanx_godot_init(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library,
                   GDExtensionInitialization* initialization) {
  bool is_complete = phalanx_api_version() >= PHALANX_API_VERSION;
#define PHALANX_GODOT_LOAD(Type, name)                                     \
  engine.name = reinterpret_cast<GDExtensionInterface##Type>(find(#name)); \
  is_complete &= engine.name != nullptr;
  PHALANX_GODOT_FUNCTIONS(PHALANX_GODOT_LOAD)
#undef PHALANX_GODOT_LOAD
  engine.library = library;
  *initialization = {GDEXTENSION_INITIALIZATION_SCENE, nullptr, initialize, deinitialize};
  return is_complete ? 1 : 0;
}

}  // namespace phalanx::godot
