#pragma once

#include <cfenv>
#include <clocale>
#include <string>

#ifdef __APPLE__
#include <xlocale.h>
#endif

namespace phalanx::sim::script {

// Lua compares strings and prints numbers by the thread's locale, and a game engine may change
// that, or how floats round. While one of these lives, the thread has C's defaults for both.
class PlainSettings {
 public:
  PlainSettings();
  ~PlainSettings();
  PlainSettings(const PlainSettings&) = delete;
  PlainSettings& operator=(const PlainSettings&) = delete;

 private:
  std::fenv_t floats_{};
#ifdef _WIN32
  std::string locale_;
  int thread_mode_ = 0;
#else
  locale_t locale_{};
#endif
};

}  // namespace phalanx::sim::script
