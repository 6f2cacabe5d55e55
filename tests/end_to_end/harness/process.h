#pragma once

#include <sys/types.h>

#include <chrono>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

// Runs the real programs for a test. A wait that runs out of patience throws, which fails the test.
namespace phalanx::harness {

using Arguments = std::vector<std::string>;

// Generous, because no test may depend on the machine being fast.
inline constexpr std::chrono::seconds kPatience{120};

void wait_until(const std::string& what, const std::function<bool()>& condition);

// `program` is "phalanx", "phalanxd" or an absolute path.
std::string program_path(const std::string& program);

std::string read_file(const std::filesystem::path& path);
std::vector<std::string> lines_of(const std::string& text);

// A member of a JSON object: a string as it is, anything else as JSON, and "" if it is missing.
std::string member(const std::string& json, const std::string& key);

// A temporary directory, removed with all that it holds.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  std::string path(const std::string& name) const { return directory_ / name; }
  // Gives the file's path.
  std::string write(const std::string& name, const std::string& text) const;

 private:
  std::filesystem::path directory_;
};

// A child process, which is killed if it outlives this object or the test.
class Process {
 public:
  Process(const std::string& program, const Arguments& arguments);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  // The exit status, or 128 plus the signal that ended it.
  int wait();
  bool has_ended();
  void signal(int number);
  pid_t pid() const { return pid_; }

  std::string out() const { return read_file(scratch_.path("out")); }
  std::string err() const { return read_file(scratch_.path("err")); }
  // A member of the JSON object on the last line of stdout.
  std::string result(const std::string& key) const;

 private:
  Scratch scratch_;
  pid_t pid_ = 0;
  std::optional<int> status_;
};

// phalanxd on free ports of the loopback interface. The constructor waits until it is ready.
class Daemon : public Process {
 public:
  // `launcher` is a command that runs it, such as {"/usr/bin/env", "NAME=VALUE"}.
  explicit Daemon(Arguments arguments, const Arguments& launcher = {});

  const std::string& tcp() const { return tcp_; }
  const std::string& http() const { return http_; }
  // The lines so far whose "event" is `name`.
  std::vector<std::string> events(const std::string& name) const;

 private:
  std::string tcp_;
  std::string http_;
};

}  // namespace phalanx::harness
