#include "config/reader/toml_parser.h"

#include <toml++/toml.h>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <utility>

namespace phalanx::config {
namespace {

constexpr int kMaxNesting = 32;
constexpr std::size_t kMaxKeysPerTable = 4'096;
constexpr std::size_t kMaxValuesPerFile = 2'000'000;
constexpr int kMaxKeyDotsPerLine = 200;

// The last byte of the comment or the text in quotes that starts at `start`.
std::size_t end_of_quoted(std::string_view text, std::size_t start) {
  const char mark = text[start];
  if (mark == '#') return std::min(text.find('\n', start), text.size()) - 1;
  const std::string triple(3, mark);
  const std::string_view close = text.substr(start, text.substr(start, 3) == triple ? 3 : 1);
  for (std::size_t at = start + close.size(); at < text.size(); ++at) {
    if (mark == '"' && text[at] == '\\') {
      ++at;
    } else if (text.substr(at).starts_with(close)) {
      // Further quotes before the closing three belong to the text.
      return close.size() == 1 ? at : std::min(text.find_first_not_of(mark, at), text.size()) - 1;
    }
  }
  return text.size() - 1;
}

// toml++ recurses once for each part of a dotted key, with no limit of its own.
std::optional<std::uint32_t> line_with_endless_key(std::string_view text) {
  int dots = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '\n') {
      dots = 0;
    } else if (text[at] == '"' || text[at] == '\'' || text[at] == '#') {
      at = end_of_quoted(text, at);
    } else if (text[at] == '.') {
      const std::size_t next = text.find_first_not_of("0123456789 ", at + 1);
      if (next == std::string_view::npos) break;
      const bool ends_a_decimal = text[next] == ',' || text[next] == ']' || text[next] == '}';
      if (!ends_a_decimal && ++dots > kMaxKeyDotsPerLine) {
        return static_cast<std::uint32_t>(1 + std::ranges::count(text.substr(0, at), '\n'));
      }
    }
  }
  return std::nullopt;
}

class TreeBuilder {
 public:
  explicit TreeBuilder(const std::string& file_name)
      : file_(std::make_shared<const std::string>(file_name)) {}

  tl::expected<Node, Diagnostic> build(const toml::table& table) {
    Node root = convert(table, 0);
    if (error_) return tl::unexpected(*error_);
    root.line = 0;
    return root;
  }

 private:
  Node convert(const toml::node& source, int depth) {
    Node node{.file = file_, .line = source.source().begin.line};
    if (depth > kMaxNesting) refuse(node, "levels of nesting", kMaxNesting);
    if (++values_ > kMaxValuesPerFile) refuse(node, "values in one file", kMaxValuesPerFile);
    if (error_) return node;

    if (const auto* table = source.as_table()) {
      convert_table(*table, depth, node);
    } else if (const auto* array = source.as_array()) {
      node.kind = Node::Kind::kArray;
      for (const toml::node& item : *array) {
        if (!error_) node.children.push_back(convert(item, depth + 1));
      }
    } else {
      convert_scalar(source, node);
    }
    return node;
  }

  void convert_table(const toml::table& table, int depth, Node& node) {
    if (table.size() > kMaxKeysPerTable) {
      refuse(node, "keys in one table", kMaxKeysPerTable);
      return;
    }
    std::vector<const toml::key*> keys;
    for (const auto& [key, value] : table) keys.push_back(&key);
    std::stable_sort(keys.begin(), keys.end(), [](const toml::key* a, const toml::key* b) {
      return a->source().begin < b->source().begin;
    });
    for (const toml::key* key : keys) {
      node.children.push_back(convert(*table.get(key->str()), depth + 1));
      node.children.back().key = key->str();
    }
  }

  static void convert_scalar(const toml::node& source, Node& node) {
    if (const auto* flag = source.as_boolean()) {
      node.kind = Node::Kind::kBoolean;
      node.integer = flag->get() ? 1 : 0;
    } else if (const auto* integer = source.as_integer()) {
      node.kind = Node::Kind::kInteger;
      node.integer = integer->get();
    } else if (const auto* decimal = source.as_floating_point()) {
      node.kind = Node::Kind::kDecimal;
      node.decimal = decimal->get();
    } else if (const auto* text = source.as_string()) {
      node.kind = Node::Kind::kText;
      node.text = text->get();
    } else {
      node.kind = Node::Kind::kDate;
    }
  }

  void refuse(const Node& node, const std::string& what, std::size_t limit) {
    if (!error_) error_ = {node.location(), "", "more than " + std::to_string(limit) + " " + what};
  }

  std::shared_ptr<const std::string> file_;
  std::size_t values_ = 0;
  std::optional<Diagnostic> error_;
};

std::string_view line_of(std::string_view text, std::uint32_t number) {
  for (; number > 1 && !text.empty(); --number) {
    text.remove_prefix(std::min(text.find('\n'), text.size() - 1) + 1);
  }
  return text.substr(0, text.find('\n'));
}

// Empty unless the line starts as `key = ` does.
std::string key_on_line(std::string_view line) {
  line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
  const std::size_t end = line.find_first_of(" \t=#[\"'");
  const std::size_t next = line.find_first_not_of(" \t", end);
  const bool assigned = next != std::string_view::npos && line[next] == '=';
  return assigned && end <= 64 ? std::string(line.substr(0, end)) : "";
}

// Text pasted from a page or a word processor can look right and not parse.
std::string advice_on_line(std::string_view line) {
  const auto has = [&](std::string_view part) { return line.find(part) != std::string_view::npos; };
  if (has("\xc2\xa0")) return "; the line has a no-break space";
  if (has("\xe2\x80\x9c") || has("\xe2\x80\x98")) return "; the line has curly quotes";
  if (has("\xe2\x88\x92") || has("\xe2\x80\x93")) return "; the line has a dash that is not \"-\"";
  if (!line.empty() && line.find('\r') < line.size() - 1) return "; lines must end in LF or CRLF";
  return "";
}

}  // namespace

tl::expected<Node, Diagnostic> parse_toml(std::string_view text, const std::string& file_name) {
  if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff")) {
    return tl::unexpected(Diagnostic{{file_name, 1}, "", "the file is UTF-16; save it as UTF-8"});
  }
  if (const auto line = line_with_endless_key(text)) {
    return tl::unexpected(Diagnostic{{file_name, *line}, "", "a dotted key has too many parts"});
  }
  try {
    return TreeBuilder(file_name).build(toml::parse(text));
  } catch (const toml::parse_error& error) {
    const std::uint32_t line = error.source().begin.line;
    const std::string_view written = line_of(text, line);
    const std::string cause = "not valid TOML: " + std::string(error.description());
    return tl::unexpected(
        Diagnostic{{file_name, line}, key_on_line(written), cause + advice_on_line(written)});
  }
}

}  // namespace phalanx::config
