#include "client/capi/core/handles.h"

#include <cstdint>
#include <string>
#include <unordered_map>

#include "client/capi/core/boundary.h"

namespace phalanx::capi {
namespace {

struct HandleTable {
  std::mutex mutex;
  std::unordered_map<std::uintptr_t, std::shared_ptr<Object>> objects;
  // Far from the small numbers that a mistake would pass.
  std::uintptr_t last = 0x5048'0000;
};

// It is never destroyed, since a caller's own static objects may close handles at exit.
HandleTable& handle_table() {
  static auto* table = new HandleTable;
  return *table;
}

[[noreturn]] void fail_on_handle(const char* kind, const char* fault) {
  throw Failure(PHALANX_ERROR_HANDLE, std::string("the ") + kind + " handle " + fault);
}

}  // namespace

void* register_object(std::shared_ptr<Object> object) {
  HandleTable& table = handle_table();
  const std::lock_guard lock(table.mutex);
  table.objects.emplace(++table.last, std::move(object));
  return reinterpret_cast<void*>(table.last);  // NOLINT(performance-no-int-to-ptr)
}

std::shared_ptr<Object> find_object(const void* handle, const char* kind) {
  if (handle == nullptr) fail_on_handle(kind, "is null");
  HandleTable& table = handle_table();
  const std::lock_guard lock(table.mutex);
  const auto found = table.objects.find(reinterpret_cast<std::uintptr_t>(handle));
  if (found == table.objects.end()) fail_on_handle(kind, "is closed, or was never open");
  return found->second;
}

void unregister_object(const void* handle, const char* kind) {
  HandleTable& table = handle_table();
  const std::lock_guard lock(table.mutex);
  if (table.objects.erase(reinterpret_cast<std::uintptr_t>(handle)) == 0) {
    fail_on_handle(kind, "is closed");
  }
}

void fail_on_other_kind(const char* kind) { fail_on_handle(kind, "is of another kind"); }

}  // namespace phalanx::capi
