#include "config/lua_files.h"

#include <algorithm>
#include <boost/locale/utf.hpp>

#include "config/reader/suggestion.h"
#include "config/scenario/quantities.h"
#include "sim/script/lua_system.h"

namespace phalanx::config {
namespace {

tl::unexpected<LoadError> script_refusal(Location where, std::string key, std::string cause,
                                         bool io_failure = false) {
  return tl::unexpected(
      LoadError{{{std::move(where), std::move(key), std::move(cause)}}, io_failure});
}

std::string with_plain_lines(std::string_view text) {
  constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  std::string plain;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (!text.substr(at).starts_with("\r\n")) plain += text[at] == '\r' ? '\n' : text[at];
  }
  return plain;
}

std::optional<std::uint32_t> first_line_that_is_not_utf8(std::string_view text) {
  namespace utf = boost::locale::utf;
  std::uint32_t line = 1;
  for (auto at = text.begin(); at != text.end();) {
    const utf::code_point character = utf::utf_traits<char>::decode(at, text.end());
    if (character == 0 || !utf::is_valid_codepoint(character)) return line;
    if (character == '\n') ++line;
  }
  return std::nullopt;
}

// As the scenario spells it, so that it does not depend on where the scenario lies.
std::string script_name(std::string spelled) {
  std::replace(spelled.begin(), spelled.end(), '\\', '/');
  if (std::ssize(spelled) > sim::bounds::kMaxNameBytes) spelled.erase(0, spelled.rfind('/') + 1);
  return spelled;
}

// Each custom order that the scenario gives, by its key.
std::vector<std::pair<std::string, const sim::Order*>> custom_orders_in(
    const sim::Scenario& scenario) {
  std::vector<std::pair<std::string, const sim::Order*>> orders;
  const auto add = [&](const std::string& list, std::size_t index, const sim::Order& order) {
    if (order.kind == sim::OrderKind::kCustom)
      orders.emplace_back(list + '[' + std::to_string(index) + "].order.name", &order);
  };
  for (std::size_t index = 0; index < scenario.script.size(); ++index)
    add("script", index, scenario.script[index].order);
  for (std::size_t index = 0; index < scenario.regiments.size(); ++index) {
    if (const auto& order = scenario.regiments[index].order) add("regiments", index, *order);
  }
  for (std::size_t index = 0; index < scenario.spawners.size(); ++index) {
    if (const auto& order = scenario.spawners[index].wave.order) add("spawners", index, *order);
  }
  return orders;
}

}  // namespace

tl::expected<LuaFiles, LoadError> read_lua_files(Document& document, const FileSource& source) {
  constexpr std::size_t kMaxPathBytes = 4'096;
  LuaFiles files;
  std::size_t bytes = 0;
  for (const Value& name : one_or_many(document.root()["lua"], sim::bounds::kMaxScriptFiles)) {
    const std::optional<std::filesystem::path> path = name.file_path();
    if (!path) continue;
    const auto refuse = [&](std::string cause, bool io_failure = false) {
      return script_refusal(document.locate(name.path()), name.path(), std::move(cause),
                            io_failure);
    };
    if (std::ranges::count(files.paths, path->lexically_normal()) > 0)
      return refuse("this file is listed already");
    const auto text = read_whole_file(source, *path, sim::bounds::kMaxScriptBytes);
    if (!text) return refuse(text.error().cause, text.error().io_failure);
    bytes += text->size();
    if (bytes > sim::bounds::kMaxScriptBytes) {
      return refuse("the scripts together are larger than " +
                    std::to_string(sim::bounds::kMaxScriptBytes >> 20) + " MiB");
    }
    std::string plain = with_plain_lines(*text);
    if (const auto line = first_line_that_is_not_utf8(plain))
      return script_refusal({path->generic_string(), *line}, "",
                            "this is not UTF-8; save it as that");
    files.scripts.push_back({script_name(name.text(kMaxPathBytes).value_or("")), std::move(plain)});
    files.paths.push_back(path->lexically_normal());
  }
  return files;
}

tl::expected<void, LoadError> check_lua(const sim::Scenario& scenario, const LuaFiles& files,
                                        const sim::Extensions& extensions, Document& document) {
  if (scenario.lua.empty()) return {};
  auto names = sim::orders_of_lua(scenario);
  if (!names) {
    sim::LuaError& error = names.error();
    if (const auto file = sim::find_named<std::size_t>(files.scripts, error.file))
      error.file = files.paths[*file].generic_string();
    // This is how Lua shows a byte that is not ASCII.
    if (error.cause.find("near '<\\") != std::string::npos)
      error.cause += "; is there a curly quote or a non-breaking space?";
    return script_refusal({error.file, static_cast<std::uint32_t>(error.line)}, "", error.cause);
  }
  for (const auto& extension : extensions) {
    const sim::ExtensionManifest manifest = extension->manifest();
    if (sim::find_named<std::size_t>(scenario.extensions, manifest.name))
      names->insert(names->end(), manifest.orders.begin(), manifest.orders.end());
  }
  for (const auto& [key, order] : custom_orders_in(scenario)) {
    if (std::ranges::count(*names, order->custom_name) > 0) continue;
    return script_refusal(document.locate(key), key,
                          "no battle.on_order declares " + quoted_text(order->custom_name) +
                              suggestion_for(order->custom_name, *names));
  }
  return {};
}

}  // namespace phalanx::config
