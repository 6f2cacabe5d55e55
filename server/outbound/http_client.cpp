#include "server/outbound/http_client.h"

#include <curl/curl.h>

#include <algorithm>
#include <new>

namespace phalanx::outbound {
namespace {

template <class T, auto release>
struct CurlRelease {
  void operator()(T* owned) const { release(owned); }
};

template <class T, auto release>
using CurlOwned = std::unique_ptr<T, CurlRelease<T, release>>;

std::size_t keep_body(char* bytes, std::size_t size, std::size_t count, void* kept) {
  std::string& body = *static_cast<std::string*>(kept);
  body.append(bytes, std::min(size * count, HttpClient::kMaxAnswerBytes - body.size()));
  return size * count;
}

curl_slist* list_headers(const JsonRequest& request) {
  curl_slist* list = curl_slist_append(nullptr, "Content-Type: application/json");
  // Otherwise a large body waits a second for a "100 Continue" that many servers never send.
  list = curl_slist_append(list, "Expect:");
  for (const std::string& header : request.headers) list = curl_slist_append(list, header.c_str());
  return list;
}

void set_options(CURL* transfer, const JsonRequest& request, curl_slist* headers) {
  curl_easy_setopt(transfer, CURLOPT_URL, request.url.c_str());
  curl_easy_setopt(transfer, CURLOPT_PROTOCOLS_STR, "http,https");
  curl_easy_setopt(transfer, CURLOPT_USERAGENT, "phalanxd");
  curl_easy_setopt(transfer, CURLOPT_HTTPHEADER, headers);
  if (request.body) {
    curl_easy_setopt(transfer, CURLOPT_POSTFIELDS, request.body->data());
    curl_easy_setopt(transfer, CURLOPT_POSTFIELDSIZE_LARGE,
                     static_cast<curl_off_t>(request.body->size()));
  }
  curl_easy_setopt(transfer, CURLOPT_TIMEOUT_MS, static_cast<long>(request.timeout.count()));
  curl_easy_setopt(transfer, CURLOPT_NOSIGNAL, 1L);
  // Without this, ending a transfer waits for its name lookup, however long that hangs.
  curl_easy_setopt(transfer, CURLOPT_QUICK_EXIT, 1L);
  if (!request.may_use_proxy) curl_easy_setopt(transfer, CURLOPT_PROXY, "");
  if (!request.ca_file.empty()) {
    curl_easy_setopt(transfer, CURLOPT_CAINFO, request.ca_file.c_str());
    curl_easy_setopt(transfer, CURLOPT_CAPATH, nullptr);
  }
}

HttpAnswer answer_to(CURL* transfer) {
  long status = 0;
  curl_off_t retry_after_s = 0;
  curl_easy_getinfo(transfer, CURLINFO_RESPONSE_CODE, &status);
  curl_easy_getinfo(transfer, CURLINFO_RETRY_AFTER, &retry_after_s);
  return {status, std::chrono::seconds(retry_after_s)};
}

CURLM* make_transfers() {
  static const CURLcode started = curl_global_init(CURL_GLOBAL_DEFAULT);
  CURLM* transfers = started == CURLE_OK ? curl_multi_init() : nullptr;
  if (transfers == nullptr) throw std::bad_alloc();
  return transfers;
}

std::string part_of_url(CURLU* url, CURLUPart part) {
  char* text = nullptr;
  curl_url_get(url, part, &text, 0);
  const CurlOwned<char, curl_free> owned(text);
  return text == nullptr ? "" : text;
}

}  // namespace

std::string describe(const HttpResult& result) {
  return result ? "HTTP status " + std::to_string(result->status) : result.error();
}

tl::expected<std::string, std::string> host_of_url(const std::string& url) {
  const CurlOwned<CURLU, curl_url_cleanup> parsed(curl_url());
  const CURLUcode code = curl_url_set(parsed.get(), CURLUPART_URL, url.c_str(), 0);
  const std::string scheme = part_of_url(parsed.get(), CURLUPART_SCHEME);
  if (code != CURLUE_OK && url.starts_with("http")) return tl::unexpected(curl_url_strerror(code));
  if (scheme != "http" && scheme != "https") {
    return tl::make_unexpected("it must start with http:// or https://");
  }
  return part_of_url(parsed.get(), CURLUPART_HOST);
}

HttpClient::HttpClient()
    : transfers_(make_transfers(), [](void* transfers) { curl_multi_cleanup(transfers); }) {}

HttpResult HttpClient::send(const JsonRequest& request) {
  const CurlOwned<curl_slist, curl_slist_free_all> headers(list_headers(request));
  const CurlOwned<CURL, curl_easy_cleanup> transfer(curl_easy_init());
  if (!headers || !transfer) return tl::make_unexpected("out of memory");
  set_options(transfer.get(), request, headers.get());
  std::string body;
  curl_easy_setopt(transfer.get(), CURLOPT_WRITEFUNCTION, keep_body);
  curl_easy_setopt(transfer.get(), CURLOPT_WRITEDATA, &body);

  curl_multi_add_handle(transfers_.get(), transfer.get());
  HttpResult result = run(transfer.get());
  curl_multi_remove_handle(transfers_.get(), transfer.get());
  if (result) result->body = std::move(body);
  return result;
}

HttpResult HttpClient::run(void* transfer) {
  constexpr int kLongestPollMs = 1'000;
  while (!cancelled_) {
    int count = 0;
    CURLMcode code = curl_multi_perform(transfers_.get(), &count);
    if (const CURLMsg* done = curl_multi_info_read(transfers_.get(), &count)) {
      if (done->data.result == CURLE_OK) return answer_to(transfer);
      return tl::unexpected(curl_easy_strerror(done->data.result));
    }
    if (code == CURLM_OK)
      code = curl_multi_poll(transfers_.get(), nullptr, 0, kLongestPollMs, &count);
    if (code != CURLM_OK) return tl::unexpected(curl_multi_strerror(code));
  }
  return tl::make_unexpected("cancelled");
}

void HttpClient::cancel() {
  cancelled_ = true;
  curl_multi_wakeup(transfers_.get());
}

}  // namespace phalanx::outbound
