#pragma once

#include <mutex>
#include <optional>
#include <thread>

#include "server/host/mailbox.h"
#include "server/host/outputs/event_printer.h"
#include "server/host/routing/router.h"
#include "server/host/startup.h"

namespace phalanx::host {

// What --watch adds to a daemon: a match for each good save of the scenario's files, and news of
// each bad one. A thread of its own watches and loads. All calls are for the tick's thread.
class ScenarioWatch {
 public:
  ScenarioWatch(const Options& options, sim::WorldOptions world_options, Router& router,
                EventPrinter& events, const Logger& log);
  ScenarioWatch(const ScenarioWatch&) = delete;
  ScenarioWatch& operator=(const ScenarioWatch&) = delete;
  ~ScenarioWatch();

  // Makes a match of the latest save, or else reports what is wrong with it.
  bool has_next_match();
  NewMatch take_next_match();
  // Clients can join the one that was taken.
  void note_start();
  // It shows until the next match starts.
  void report_mistake(const std::string& cause);
  bool has_mistake() const { return mistake_.has_value(); }

 private:
  void load_each_save();
  OrFailure<NewMatch> prepare(config::LoadedScenario loaded);

  const Options& options_;
  const sim::WorldOptions world_options_;
  Router& router_;
  EventPrinter& events_;
  const Logger& log_;

  std::optional<NewMatch> next_;
  OutputPaths paths_;  // of the match that was prepared last
  int file_number_ = 0;
  int revision_ = 0;
  std::optional<std::string> mistake_;

  std::mutex mutex_;  // guards the next one
  std::optional<OrFailure<config::LoadedScenario>> loaded_;
  Mailbox mailbox_;
  bool is_stopped_ = false;
  std::thread thread_;
};

}  // namespace phalanx::host
