#include "client/cli/output/verdict.h"

#include <array>
#include <ctime>

#include "client/cli/output/markup.h"
#include "client/cli/output/text.h"
#include "protocol/replay/file.h"

namespace phalanx::cli {
namespace {

std::string as_paragraph(const std::vector<std::string>& lines) {
  std::string paragraph;
  for (const std::string& line : lines) paragraph += printable(line) + '\n';
  return paragraph;
}

std::string junit_outcome(const OrFailure<Verdict>& verdict) {
  if (!verdict) {
    return element("error",
                   attribute("message", verdict.error().message) + attribute("type", "error"), "");
  }
  if (verdict->passed) return "";
  return element("failure",
                 attribute("message", verdict->lines.front()) + attribute("type", "mismatch"),
                 escaped(as_paragraph(verdict->lines)));
}

// In UTC. The schema has no room for a zone.
std::string junit_timestamp(double seconds_ago) {
  const std::time_t then = std::time(nullptr) - static_cast<std::time_t>(seconds_ago);
  std::array<char, 32> text{};
  return {text.data(),
          std::strftime(text.data(), text.size(), "%Y-%m-%dT%H:%M:%S", std::gmtime(&then))};
}

}  // namespace

std::string junit_report(const std::string& suite, const std::string& name,
                         const OrFailure<Verdict>& verdict, double duration_s) {
  const std::string time = attribute("time", three_decimals(duration_s));
  const std::string about =
      attribute("name", suite) + attribute("package", "phalanx") + attribute("id", "0") +
      attribute("hostname", "localhost") + attribute("timestamp", junit_timestamp(duration_s)) +
      attribute("tests", "1") + attribute("failures", verdict && !verdict->passed ? "1" : "0") +
      attribute("errors", verdict ? "0" : "1") + time;
  const std::string output = verdict && verdict->passed ? as_paragraph(verdict->lines) : "";
  std::string xml = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n";
  xml += "  <testsuite" + about + ">\n    <properties/>\n    ";
  xml += element("testcase", attribute("classname", suite) + attribute("name", name) + time,
                 junit_outcome(verdict));
  xml += "\n    " + element("system-out", "", escaped(output));
  return xml + "\n    <system-err/>\n  </testsuite>\n</testsuites>\n";
}

ExitStatus print_verdict(const Context& context, const Verdict& verdict, bool json) {
  if (json && !verdict.passed) context.err << as_paragraph(verdict.lines);
  context.out << (json ? verdict.json.text() + '\n' : as_paragraph(verdict.lines));
  return verdict.passed ? ExitStatus::kSuccess : ExitStatus::kMismatch;
}

void VerdictFlags::declare(config::Flags& flags) {
  flags.toggle("--json", json_, "Print the result as one JSON object");
  flags.text("--junit", "FILE", junit_path_, "Also write the result as JUnit XML");
}

OrFailure<ExitStatus> VerdictFlags::report(const Context& context, const std::string& suite,
                                           const std::string& name,
                                           const OrFailure<Verdict>& verdict) const {
  OrFailure<ExitStatus> status =
      verdict.map([&](const Verdict& made) { return print_verdict(context, made, json_); });
  if (junit_path_.empty()) return status;

  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start_;
  const auto written =
      replay::write_text_file(junit_path_, junit_report(suite, name, verdict, taken.count()));
  if (written) return status;
  if (status == ExitStatus::kSuccess) return fail(written.error());
  context.warn(written.error().message);  // the check's own failure is the greater news
  return status;
}

}  // namespace phalanx::cli
