#pragma once

#include <deque>
#include <utility>

#include "server/host/network/link.h"

namespace phalanx::host {

// A transport whose reads and writes finish only when a test says so.
class HandLink final : public Link {
 public:
  using Link::broke;
  using Link::Link;
  using Link::max_message_bytes;
  using Link::write_finished;

  // The messages come in one read. False if the link is not reading.
  bool receive(const wire::Message& message, std::size_t count = 1, std::size_t size_bytes = 16) {
    if (!std::exchange(is_reading_, false)) return false;
    unread_.insert(unread_.end(), count, message);
    read_finished(size_bytes);
    return true;
  }

  int writes = 0;
  bool has_ended_output = false;
  bool is_closed = false;
  std::optional<wire::GoodbyeReason> told;

 private:
  void start_read() override { is_reading_ = true; }
  NextMessage next_message() override {
    if (unread_.empty()) return std::optional<wire::Message>{};
    std::optional<wire::Message> message = std::move(unread_.front());
    unread_.pop_front();
    return message;
  }
  void start_write(const std::vector<Packet>& packets) override {
    ++writes;
    const auto message = wire::decode(*packets.front());
    if (const auto* goodbye = message ? std::get_if<wire::Goodbye>(&*message) : nullptr) {
      told = goodbye->reason;
    }
  }
  std::size_t max_packets_per_write() const override { return 1; }
  void end_output() override { has_ended_output = true; }
  void close_socket() override { is_closed = true; }

  bool is_reading_ = false;
  std::deque<wire::Message> unread_;
};

// Counts what a link's owner, or the observer of clients, is told.
struct Witness final : LinkOwner, ClientObserver {
  void on_open(ClientId /*client*/, std::string /*origin*/) override { ++opened; }
  void on_message(ClientId /*client*/, wire::Message /*message*/) override { ++messages; }
  void on_reading_paused(ClientId /*client*/) override { ++pauses; }
  void on_frame_gone(ClientId /*client*/) override { ++frames_gone; }
  void on_failure(ClientId /*client*/, wire::Goodbye cause) override {
    failures.push_back(cause.reason);
  }

  int opened = 0;
  int messages = 0;
  int pauses = 0;
  int frames_gone = 0;
  std::vector<wire::GoodbyeReason> failures;
};

}  // namespace phalanx::host
