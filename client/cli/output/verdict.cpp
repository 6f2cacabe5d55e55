#include "client/cli/output/verdict.h"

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
  if (!verdict) return "<error message=\"" + escaped(verdict.error().message) + "\"/>";
  const std::string details = escaped(as_paragraph(verdict->lines));
  if (verdict->passed) return "<system-out>" + details + "</system-out>";
  return "<failure message=\"" + escaped(verdict->lines.front()) + "\">" + details + "</failure>";
}

}  // namespace

std::string junit_report(const std::string& suite, const std::string& name,
                         const OrFailure<Verdict>& verdict) {
  const std::string counts = attribute("tests", "1") +
                             attribute("failures", verdict && !verdict->passed ? "1" : "0") +
                             attribute("errors", verdict ? "0" : "1");
  std::string xml = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";
  xml += "<testsuites" + counts + ">\n";
  xml += "  <testsuite" + attribute("name", suite) + counts + ">\n";
  xml += "    <testcase" + attribute("classname", suite) + attribute("name", name) + ">\n";
  xml += "      " + junit_outcome(verdict) + "\n";
  return xml + "    </testcase>\n  </testsuite>\n</testsuites>\n";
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

  const auto written = replay::write_text_file(junit_path_, junit_report(suite, name, verdict));
  if (written) return status;
  if (status == ExitStatus::kSuccess) return fail(written.error());
  context.warn(written.error().message);  // the check's own failure is the greater news
  return status;
}

}  // namespace phalanx::cli
