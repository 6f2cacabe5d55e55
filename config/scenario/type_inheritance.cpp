#include "config/scenario/type_inheritance.h"

#include <algorithm>
#include <array>
#include <string_view>

#include "config/reader/key_path.h"
#include "config/reader/suggestion.h"
#include "sim/rules/bounds.h"

namespace phalanx::config {
namespace {

// The keys of a type that hold tables.
constexpr std::array<std::string_view, 8> kTablesOfAType{
    "armour", "weapon", "weapons", "auras", "morale", "price", "bounty", "income_per_s"};

bool is_false(const Node& node) { return node.kind == Node::Kind::kBoolean && node.integer == 0; }

void inherit(Node& heir, const Node& base) {
  if (heir.kind != Node::Kind::kTable || base.kind != Node::Kind::kTable) return;
  // The base's keys come first, since the order of weapons is their preference.
  std::vector<Node> merged;
  for (const Node& inherited : base.children) {
    Node* own = heir.find(inherited.key);
    if (own == nullptr) {
      merged.push_back(inherited);
      continue;
    }
    inherit(*own, inherited);
    const bool is_dropped = inherited.kind == Node::Kind::kTable && is_false(*own);
    if (!is_dropped) merged.push_back(std::move(*own));
    heir.children.erase(heir.children.begin() + (own - heir.children.data()));
  }
  heir.children.insert(heir.children.begin(), std::make_move_iterator(merged.begin()),
                       std::make_move_iterator(merged.end()));
}

void inherit_look(Node& root, const std::string& heir, const std::string& base) {
  Node* presentation = root.find("presentation");
  Node* looks = presentation != nullptr ? presentation->find("types") : nullptr;
  const Node* base_look = looks != nullptr ? looks->find(base) : nullptr;
  if (base_look == nullptr) return;
  if (Node* own = looks->find(heir)) return inherit(*own, *base_look);
  Node copy = *base_look;
  copy.key = heir;
  looks->children.push_back(std::move(copy));
}

// `heirs` wait for this type.
tl::expected<void, Diagnostic> extend_type(Node& root, Node& types, Node& type,
                                           std::vector<std::string> heirs) {
  const Node* extends = type.find("extends");
  if (extends == nullptr) return {};
  const auto refusal = [&](const std::string& cause) {
    return tl::unexpected(Diagnostic{
        extends->location(), path_to_key(path_to_key("types", type.key), "extends"), cause});
  };
  if (extends->kind != Node::Kind::kText) return refusal("expected a type's name in quotes");
  Node* base = types.find(extends->text);
  if (base == nullptr) {
    std::vector<std::string> names(types.children.size());
    std::ranges::transform(types.children, names.begin(), &Node::key);
    return refusal("there is no such type" + suggestion_for(extends->text, names));
  }
  heirs.push_back(type.key);
  if (std::ranges::count(heirs, base->key) > 0) {
    std::string cycle = "a cycle: ";
    for (const std::string& heir : heirs) cycle += heir + " -> ";
    return refusal(cycle + base->key);
  }
  if (auto extended = extend_type(root, types, *base, heirs); !extended) return extended;
  std::erase_if(type.children, [](const Node& child) { return child.key == "extends"; });
  inherit(type, *base);
  inherit_look(root, type.key, base->key);
  return {};
}

}  // namespace

tl::expected<void, Diagnostic> extend_types(Node& root) {
  Node* types = root.find("types");
  // The reader of types refuses too many.
  if (types == nullptr || std::ssize(types->children) > sim::bounds::kMaxTypes) return {};
  for (Node& type : types->children) {
    if (auto extended = extend_type(root, *types, type, {}); !extended) return extended;
    // `false` means none, also where there is none to drop. An entry such as `weapons.bow` must be
    // there, or a misspelt name would pass.
    std::erase_if(type.children, [](const Node& child) {
      return is_false(child) && std::ranges::count(kTablesOfAType, child.key) > 0;
    });
  }
  return {};
}

}  // namespace phalanx::config
