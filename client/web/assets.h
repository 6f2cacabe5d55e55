#pragma once

#include <optional>
#include <string_view>

namespace phalanx::web {

// One file of the browser viewer, compiled into the program.
struct Asset {
  std::string_view path;  // as in a URL: "/", "/viewer.js"
  std::string_view content_type;
  std::string_view body;
};

// The Content-Security-Policy to serve the assets under: the page may reach its own daemon only.
// A glTF file's pictures load from blob: and data: addresses, and WebAssembly simplifies its mesh.
inline constexpr std::string_view kContentSecurityPolicy =
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self' blob: data:; "
    "img-src 'self' blob: data:; base-uri 'none'; frame-ancestors 'none'";

// The asset at a request's target. A query string is the page's business, and is ignored here.
std::optional<Asset> find_asset(std::string_view target);

}  // namespace phalanx::web
