#pragma once

#include <memory>
#include <vector>

#include "client/capi/include/phalanx.h"
#include "protocol/frames/frame_decoder.h"

// A picture's catalogue and state of play in their C form. Both point into the picture.
namespace phalanx::capi {

// Keeps converted lists of any kind where they are, for as long as it lasts.
class ListStore {
 public:
  template <class Item, class Convert>
  auto* keep(const std::vector<Item>& items, const Convert& convert) {
    auto kept = std::make_shared<std::vector<decltype(convert(items.front()))>>();
    kept->reserve(items.size());
    for (const Item& item : items) kept->push_back(convert(item));
    lists_.push_back(kept);
    return kept->data();
  }

 private:
  std::vector<std::shared_ptr<void>> lists_;
};

phalanx_catalogue c_catalogue_of(const frames::Setup& setup, ListStore& store);
phalanx_game c_game_of(const frames::Picture& picture, ListStore& store);

}  // namespace phalanx::capi
