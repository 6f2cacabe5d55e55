#include "sim/script/sandbox/plain_settings.h"

namespace phalanx::sim::script {

PlainSettings::PlainSettings() {
  std::fegetenv(&floats_);
  std::fesetenv(FE_DFL_ENV);
#ifdef _WIN32
  locale_ = std::setlocale(LC_ALL, nullptr);
  if (locale_ == "C") return;
  thread_mode_ = _configthreadlocale(_ENABLE_PER_THREAD_LOCALE);
  std::setlocale(LC_ALL, "C");
#else
  static const auto kPlainLocale = newlocale(LC_ALL_MASK, "C", nullptr);
  locale_ = uselocale(kPlainLocale);
#endif
}

PlainSettings::~PlainSettings() {
  std::fesetenv(&floats_);
#ifdef _WIN32
  if (locale_ == "C") return;
  std::setlocale(LC_ALL, locale_.c_str());
  if (thread_mode_ == _DISABLE_PER_THREAD_LOCALE) _configthreadlocale(thread_mode_);
#else
  uselocale(locale_);
#endif
}

}  // namespace phalanx::sim::script
