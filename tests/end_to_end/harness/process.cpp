#include "tests/end_to_end/harness/process.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <fstream>
#include <nlohmann/json.hpp>
#include <sstream>
#include <stdexcept>
#include <thread>

namespace phalanx::harness {
namespace {

Arguments on_free_ports(Arguments arguments, const Arguments& launcher) {
  if (!launcher.empty()) {
    arguments.insert(arguments.begin(), program_path("phalanxd"));
    arguments.insert(arguments.begin(), launcher.begin() + 1, launcher.end());
  }
  arguments.insert(arguments.end(), {"--listen", "127.0.0.1:0", "--http", "127.0.0.1:0"});
  return arguments;
}

void redirect(int descriptor, const char* path) {
  dup2(open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0600), descriptor);
}

}  // namespace

void wait_until(const std::string& what, const std::function<bool()>& condition) {
  const auto deadline = std::chrono::steady_clock::now() + kPatience;
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) {
      throw std::runtime_error("gave up waiting until " + what);
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
}

std::string program_path(const std::string& program) {
  return std::filesystem::path(PHALANX_PROGRAM_DIRECTORY) / program;
}

std::string read_file(const std::filesystem::path& path) {
  std::ostringstream text;
  text << std::ifstream(path, std::ios::binary).rdbuf();
  return text.str();
}

std::vector<std::string> lines_of(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

std::string member(const std::string& json, const std::string& key) {
  const auto object = nlohmann::json::parse(json, nullptr, /*allow_exceptions=*/false);
  if (!object.contains(key)) return "";
  return object[key].is_string() ? object[key].get<std::string>() : object[key].dump();
}

Scratch::Scratch() {
  std::string pattern = std::filesystem::temp_directory_path() / "phalanx-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot create " + pattern);
  directory_ = pattern;
}

Scratch::~Scratch() {
  std::error_code ignored;
  std::filesystem::remove_all(directory_, ignored);
}

std::string Scratch::write(const std::string& name, const std::string& text) const {
  std::ofstream(path(name), std::ios::binary) << text;
  return path(name);
}

Process::Process(const std::string& program, const Arguments& arguments) {
  Arguments words{program_path(program)};
  words.insert(words.end(), arguments.begin(), arguments.end());
  std::vector<char*> argv;
  for (std::string& word : words) argv.push_back(word.data());
  argv.push_back(nullptr);
  const std::string out_path = scratch_.path("out");
  const std::string err_path = scratch_.path("err");

  pid_ = fork();
  if (pid_ < 0) throw std::runtime_error("cannot start " + program);
  if (pid_ > 0) return;
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  redirect(STDOUT_FILENO, out_path.c_str());
  redirect(STDERR_FILENO, err_path.c_str());
  execv(argv[0], argv.data());
  _exit(127);
}

Process::~Process() {
  if (has_ended()) return;
  kill(pid_, SIGKILL);
  waitpid(pid_, nullptr, 0);
}

bool Process::has_ended() {
  int status = 0;
  if (!status_ && waitpid(pid_, &status, WNOHANG) == pid_) {
    status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  }
  return status_.has_value();
}

int Process::wait() {
  wait_until("a program ends", [this] { return has_ended(); });
  return status_.value_or(-1);
}

void Process::signal(int number) {
  if (!has_ended()) kill(pid_, number);
}

std::string Process::result(const std::string& key) const {
  const auto lines = lines_of(out());
  return lines.empty() ? "" : member(lines.back(), key);
}

Daemon::Daemon(Arguments arguments, const Arguments& launcher)
    : Process(launcher.empty() ? "phalanxd" : launcher.front(),
              on_free_ports(std::move(arguments), launcher)) {
  wait_until("the daemon is ready", [this] { return has_ended() || !events("ready").empty(); });
  const auto ready = events("ready");
  if (ready.empty()) throw std::runtime_error("the daemon did not start: " + err());
  tcp_ = member(ready.front(), "tcp");
  http_ = member(ready.front(), "http");
}

std::vector<std::string> Daemon::events(const std::string& name) const {
  auto lines = lines_of(out());
  std::erase_if(lines, [&name](const std::string& line) { return member(line, "event") != name; });
  return lines;
}

}  // namespace phalanx::harness
