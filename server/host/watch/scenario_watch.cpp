#include "server/host/watch/scenario_watch.h"

#include "server/host/outputs/documents.h"
#include "server/host/watch/file_watcher.h"

namespace phalanx::host {
namespace {

constexpr auto kFileCheckPeriod = std::chrono::milliseconds(80);

}  // namespace

ScenarioWatch::ScenarioWatch(const Options& options, sim::WorldOptions world_options,
                             Router& router, EventPrinter& events, const Logger& log)
    : options_(options),
      world_options_(std::move(world_options)),
      router_(router),
      events_(events),
      log_(log),
      thread_([this] { load_each_save(); }) {}

ScenarioWatch::~ScenarioWatch() {
  mailbox_.post([this] { is_stopped_ = true; });
  thread_.join();
}

void ScenarioWatch::load_each_save() {
  FileWatcher files;
  for (bool is_due = true; !is_stopped_; is_due = files.has_been_saved()) {
    if (is_due) {
      const config::FileSource source = files.start_reading();
      auto loaded = load_scenario(options_, world_options_.extensions, log_, source);
      if (loaded) router_.models().load(loaded->presentation, {}, log_, source);
      const std::lock_guard lock(mutex_);
      loaded_ = std::move(loaded);
    }
    mailbox_.serve_by(Clock::now() + kFileCheckPeriod);
  }
}

bool ScenarioWatch::has_next_match() {
  if (next_) return true;
  std::unique_lock lock(mutex_);
  auto loaded = std::exchange(loaded_, std::nullopt);
  lock.unlock();
  if (!loaded) return false;

  auto prepared = std::move(*loaded).and_then(
      [this](config::LoadedScenario scenario) { return prepare(std::move(scenario)); });
  if (prepared) {
    next_.emplace(std::move(*prepared));
    return true;
  }
  report_mistake(prepared.error().message);
  return false;
}

void ScenarioWatch::report_mistake(const std::string& cause) {
  mistake_ = cause;
  log_.error(cause);
  events_.print(scenario_error_event(cause));
  router_.show_watch(watch_document(revision_, mistake_));
}

// The match that is cut short may be the very one that its player wants to try under new rules, so
// each has files of its own.
OrFailure<NewMatch> ScenarioWatch::prepare(config::LoadedScenario loaded) {
  int number = file_number_ + 1;
  while (!options_.outputs.force && has_recording(numbered(options_.outputs, number))) ++number;
  paths_ = numbered(options_.outputs, number);
  auto match = prepare_match(std::move(loaded), world_options_, options_.match.play, paths_);
  if (match) file_number_ = number;
  return match;
}

NewMatch ScenarioWatch::take_next_match() { return std::exchange(next_, std::nullopt).value(); }

void ScenarioWatch::note_start() {
  mistake_.reset();
  router_.show_watch(watch_document(++revision_, mistake_));
  events_.print(start_event(revision_, paths_));
}

}  // namespace phalanx::host
