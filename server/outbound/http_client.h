#pragma once

#include <atomic>
#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <tl/expected.hpp>
#include <vector>

namespace phalanx::outbound {

struct JsonRequest {
  std::string url;
  std::optional<std::string> body;   // with one it is a POST, and otherwise a GET
  std::vector<std::string> headers;  // each "Name: value"
  std::string ca_file;
  std::chrono::milliseconds timeout{};
  bool may_use_proxy = true;  // the one that the environment names
};

struct HttpAnswer {
  long status = 0;
  std::chrono::seconds retry_after{};
  std::string body;  // cut at HttpClient::kMaxAnswerBytes

  bool is_success() const { return status / 100 == 2; }
};

// The error never repeats the URL.
using HttpResult = tl::expected<HttpAnswer, std::string>;

std::string describe(const HttpResult& result);

// The host of an http or https URL, or why it is not one.
tl::expected<std::string, std::string> host_of_url(const std::string& url);

// One thread sends; any thread may cancel.
class HttpClient {
 public:
  // Kubernetes keeps no larger object.
  static constexpr std::size_t kMaxAnswerBytes = std::size_t{2} << 20;

  HttpClient();

  // Follows no redirect.
  HttpResult send(const JsonRequest& request);
  // Ends the request that is under way at once, even in a name lookup, and every later one.
  void cancel();
  bool is_cancelled() const { return cancelled_; }

 private:
  HttpResult run(void* transfer);

  std::unique_ptr<void, void (*)(void*)> transfers_;
  std::atomic<bool> cancelled_ = false;
};

}  // namespace phalanx::outbound
