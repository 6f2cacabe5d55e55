#pragma once

#include <memory>
#include <mutex>
#include <utility>

// A handle is a number that is never given out again, so a stale one finds nothing.
namespace phalanx::capi {

// What a handle stands for. Each kind has `Handle`, its C type, and `kKind`, its name.
class Object {
 public:
  Object() = default;
  Object(const Object&) = delete;
  Object& operator=(const Object&) = delete;
  virtual ~Object() = default;

  std::mutex& mutex() { return mutex_; }

 private:
  std::mutex mutex_;
};

void* register_object(std::shared_ptr<Object> object);
std::shared_ptr<Object> find_object(const void* handle, const char* kind);
void unregister_object(const void* handle, const char* kind);
[[noreturn]] void fail_on_other_kind(const char* kind);

template <class Kind, class... Arguments>
typename Kind::Handle* open_handle(Arguments&&... arguments) {
  return static_cast<typename Kind::Handle*>(
      register_object(std::make_shared<Kind>(std::forward<Arguments>(arguments)...)));
}

// One call's sole use of an object, which outlives the call even if another thread closes it.
template <class Kind>
class Use {
 public:
  explicit Use(const typename Kind::Handle* handle)
      : object_(std::dynamic_pointer_cast<Kind>(find_object(handle, Kind::kKind))) {
    if (!object_) fail_on_other_kind(Kind::kKind);
    lock_ = std::unique_lock(object_->mutex());
  }

  Kind* operator->() const { return object_.get(); }
  Kind& operator*() const { return *object_; }

 private:
  std::shared_ptr<Kind> object_;
  std::unique_lock<std::mutex> lock_;
};

template <class Kind>
void close_handle(const typename Kind::Handle* handle) {
  const Use<Kind> last_use(handle);
  unregister_object(handle, Kind::kKind);
}

// For changing a value that open handles may share: they keep the old one.
template <class Value>
Value& unshared(std::shared_ptr<Value>& value) {
  if (value.use_count() > 1) {
    value = std::make_shared<Value>(*value);
  } else {
    // Reading the count orders nothing, but dropping a reference does, after another thread's.
    std::shared_ptr<Value>(value).reset();
  }
  return *value;
}

}  // namespace phalanx::capi
