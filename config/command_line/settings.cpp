#include "config/command_line/settings.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>

#include "config/reader/document.h"
#include "config/reader/list_text.h"
#include "config/reader/suggestion.h"

namespace phalanx::config {
namespace {

constexpr std::string_view kVariablePrefix = "PHALANX_";
constexpr const char* kFileVariable = "PHALANX_CONFIG";
constexpr std::size_t kMaxSettingBytes = 4096;
constexpr std::size_t kMaxSettingItems = 1024;
constexpr double kMaxSettingNumber = 1e15;

// A file's value, spelled as it would be after its flag.
std::optional<std::string> as_argument(const Value& value, const Flag& flag) {
  if (flag.arity == Flag::Arity::kNone) {
    const std::optional<bool> is_on = value.boolean();
    return is_on ? std::optional<std::string>(*is_on ? "true" : "false") : std::nullopt;
  }
  if (!flag.is_number) return value.text(kMaxSettingBytes);
  const std::optional<double> number = value.number(-kMaxSettingNumber, kMaxSettingNumber);
  if (!number) return std::nullopt;
  std::array<char, 400> digits{};  // the smallest double has 324 places
  char* const end =
      std::to_chars(digits.data(), digits.data() + digits.size(), *number, std::chars_format::fixed)
          .ptr;
  return std::string(digits.data(), end);
}

void store_file_value(const Value& value, const Flag& flag) {
  const std::optional<std::string> argument = as_argument(value, flag);
  if (!argument) return;
  if (const auto stored = flag.parse(*argument); !stored) value.fail(stored.error());
}

bool is_replaceable_list(const Flag& flag) {
  return flag.arity == Flag::Arity::kMany && !flag.adds_up;
}

std::vector<std::string> split_setting_list(const std::string& text) {
  std::vector<std::string> items = split_list(text);
  std::erase(items, "");
  return items;
}

}  // namespace

Environment read_environment(const char* const* entries) {
  Environment variables;
  for (const char* const* entry = entries; *entry != nullptr; ++entry) {
    const std::string_view text(*entry);
    const std::size_t equals = text.find('=');
    if (text.starts_with(kVariablePrefix) && equals != std::string_view::npos) {
      variables.emplace(text.substr(0, equals), text.substr(equals + 1));
    }
  }
  return variables;
}

std::string key_of(const Flag& flag) {
  std::string key = flag.name.substr(flag.name.find_first_not_of('-'));
  for (char& c : key) c = c == '-' ? '_' : static_cast<char>(std::tolower(c));
  return key;
}

std::string variable_of(const Flag& flag) {
  std::string name = key_of(flag);
  for (char& c : name) c = static_cast<char>(std::toupper(c));
  return std::string(kVariablePrefix) + name;
}

SettingSources::SettingSources(Flags table, Environment environment)
    : table_(std::move(table)), environment_(std::move(environment)) {
  if (const auto file = environment_.find(kFileVariable); file != environment_.end()) {
    file_ = file->second;
  }
}

Flags SettingSources::command_line_flags() {
  Flags flags;
  flags.text("--config", "FILE", file_,
             "A TOML file of settings, such as max_lag_seconds = 20. The environment, as in "
             "PHALANX_MAX_LAG_SECONDS=20, overrides it, and flags override both");
  for (const Flag& setting : table_.all()) {
    Flag& flag = flags.custom(setting.name, "", nullptr, "");
    flag = setting;
    flag.parse = [this, &setting](const std::string& value) -> tl::expected<void, std::string> {
      command_line_.emplace_back(&setting, value);
      return {};
    };
  }
  return flags;
}

OrFailure<void> SettingSources::apply() const {
  if (!file_.empty()) {
    if (auto applied = apply_file(file_); !applied) return applied;
  }
  if (auto applied = apply_environment(); !applied) return applied;
  for (const auto& [flag, value] : command_line_) {
    if (const auto stored = flag->parse(value); !stored) {
      return fail(ExitStatus::kBadInput, flag->name + ": " + stored.error());
    }
  }
  return {};
}

OrFailure<void> SettingSources::apply_file(const std::string& path) const {
  auto document = Document::load(path, {});
  if (!document) return fail(document.error());
  for (const Flag& flag : table_.all()) {
    const Value value = document->root()[key_of(flag)];
    if (is_replaceable_list(flag) && (is_on_command_line(flag) || !variable_value(flag).empty()))
      continue;
    if (flag.arity == Flag::Arity::kMany && value.is_array()) {
      for (const Value& item : value.items(kMaxSettingItems)) store_file_value(item, flag);
    } else {
      store_file_value(value, flag);
    }
  }
  if (const auto finished = document->finish(); !finished) return fail(finished.error());
  return {};
}

// An empty variable counts as unset, which is how compose files and templates leave one out.
std::string SettingSources::variable_value(const Flag& flag) const {
  const auto found = environment_.find(variable_of(flag));
  return found == environment_.end() ? "" : found->second;
}

bool SettingSources::is_on_command_line(const Flag& flag) const {
  return std::any_of(command_line_.begin(), command_line_.end(),
                     [&flag](const auto& given) { return given.first == &flag; });
}

OrFailure<void> SettingSources::apply_environment() const {
  for (const Flag& flag : table_.all()) {
    const std::string text = variable_value(flag);
    if (text.empty() || (is_replaceable_list(flag) && is_on_command_line(flag))) continue;
    const bool is_list = flag.arity == Flag::Arity::kMany;
    for (const std::string& value : is_list ? split_setting_list(text) : std::vector{text}) {
      if (const auto stored = flag.parse(value); !stored) {
        return fail(ExitStatus::kBadInput, variable_of(flag) + ": " + stored.error());
      }
    }
  }
  return {};
}

// Others are let be: Kubernetes sets PHALANX_PORT and more for a service named phalanx.
std::vector<std::string> SettingSources::misspelt_variables(std::vector<std::string> known) const {
  known.emplace_back(kFileVariable);
  for (const Flag& flag : table_.all()) known.push_back(variable_of(flag));
  std::vector<std::string> warnings;
  for (const auto& entry : environment_) {
    const std::string& variable = entry.first;
    if (std::ranges::count(known, variable) > 0) continue;
    const auto meant = std::ranges::find_if(known, [&variable](const std::string& name) {
      return is_typo_of(variable.substr(kVariablePrefix.size()),
                        name.substr(kVariablePrefix.size()));
    });
    if (meant != known.end())
      warnings.push_back(variable + " is no setting; did you mean " + *meant + "?");
  }
  return warnings;
}

}  // namespace phalanx::config
