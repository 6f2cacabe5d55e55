#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <iosfwd>
#include <optional>
#include <span>
#include <string>
#include <tl/expected.hpp>
#include <vector>

// How both programs read their command lines. CLI11 does the work behind this header, in one file,
// because it takes seconds to compile.
namespace phalanx::config {

enum class ExitStatus { kSuccess = 0, kMismatch = 1, kBadInput = 2, kIoFailure = 3 };

// Stores the value of a flag, or says what is wrong with it.
using FlagParser = std::function<tl::expected<void, std::string>(const std::string& value)>;

struct Flag {
  enum class Arity { kNone, kOne, kMany };

  std::string name;  // "--ticks", or "SCENARIO" for a positional argument
  std::string value_name;
  std::string help;
  FlagParser parse;
  Arity arity = Arity::kOne;
  bool required = false;
  bool is_number = false;  // a settings file gives it without quotes
  bool adds_up = false;    // its list joins those of weaker sources, instead of replacing them
  std::string group;       // its heading in --help
};

struct NumberRange {
  std::int64_t min = 0;
  std::int64_t max = 0;
};

// Decimal digits only, so that "010" is ten and "1e3" is refused.
tl::expected<std::int64_t, std::string> parse_whole_number(const std::string& text,
                                                           NumberRange range);

// As in "1.5" or "30".
std::string format_seconds(std::chrono::steady_clock::duration duration);

// What a command accepts. Targets are written while parsing, so they must outlive it; one whose
// flag is absent keeps its value. A returned Flag may be adjusted until the next one is added.
class Flags {
 public:
  Flag& custom(std::string name, std::string value_name, FlagParser parse, std::string help);

  // A positional argument, required unless the returned flag is told otherwise.
  Flag& argument(std::string name, std::string& target, std::string help);
  Flag& toggle(std::string name, bool& target, std::string help);
  // An empty value is refused, so an empty target means that the flag was absent.
  Flag& text(std::string name, std::string value_name, std::string& target, std::string help);
  Flag& repeated(std::string name, std::string value_name, std::vector<std::string>& target,
                 std::string help);
  Flag& choice(std::string name, std::vector<std::string> choices, std::string& target,
               std::string help);
  // `store` gets the index of the one that is chosen.
  Flag& choice(std::string name, std::vector<std::string> choices,
               std::function<void(std::size_t)> store, std::string help);

  template <typename Number>
  Flag& number(std::string name, NumberRange range, Number& target, std::string help) {
    return number_flag(
        std::move(name), range,
        [&target](std::int64_t value) { target = static_cast<Number>(value); }, std::move(help));
  }

  template <typename Number>
  Flag& number(std::string name, NumberRange range, std::optional<Number>& target,
               std::string help) {
    return number_flag(
        std::move(name), range,
        [&target](std::int64_t value) { target = static_cast<Number>(value); }, std::move(help));
  }

  // A whole or decimal number of seconds. The range is in milliseconds.
  Flag& seconds(std::string name, NumberRange range_ms, std::chrono::steady_clock::duration& target,
                std::string help);

  // --help lists the flags that are added from now on under this heading.
  void start_group(std::string heading) { group_ = std::move(heading); }

  const std::vector<Flag>& all() const { return flags_; }

 private:
  Flag& number_flag(std::string name, NumberRange range, std::function<void(std::int64_t)> store,
                    std::string help);

  std::vector<Flag> flags_;
  std::string group_ = "Options";
};

struct Usage {
  std::string name;
  std::string summary;
  std::string example;  // one command line a line
  Flags flags;
};

// Parses the arguments after the program's name. Gives the index of the chosen command (0 when the
// program has none), or the status to exit with once help, the version or an error is printed.
tl::expected<std::size_t, ExitStatus> parse_command_line(const Usage& program,
                                                         std::span<const Usage> commands,
                                                         const std::string& version,
                                                         std::vector<std::string> arguments,
                                                         std::ostream& out, std::ostream& err);

}  // namespace phalanx::config
