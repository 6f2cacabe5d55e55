#include "client/capi/simulation/history.h"

#include <algorithm>
#include <utility>

#include "client/capi/core/boundary.h"
#include "sim/rules/bounds.h"

namespace phalanx::capi {

struct History::Node {
  Node(Entry own, std::shared_ptr<const Node> before)
      : entry(std::move(own)), earlier(std::move(before)) {}
  // One node after another, since a recursion would overflow the stack.
  ~Node() {
    while (earlier.use_count() == 1) earlier = std::shared_ptr(earlier->earlier);
  }

  Entry entry;
  std::shared_ptr<const Node> earlier;
};

History History::lost(std::string cause) {
  History history;
  history.cause_of_loss_ = std::move(cause);
  return history;
}

void History::add(sim::Tick tick, TickOrders orders) {
  if (!cause_of_loss_.empty() || orders.empty()) return;
  size_bytes_ += sizeof(Node) + orders.size_bytes();
  if (size_bytes_ > kMaxBytes) {
    *this = lost("they took more than " + std::to_string(kMaxBytes >> 20) + " MiB");
  } else if (orders.size() > std::size_t{sim::bounds::kMaxOrdersPerTick}) {
    *this = lost("one tick had more than " + std::to_string(sim::bounds::kMaxOrdersPerTick));
  } else {
    last_ = std::make_shared<const Node>(Entry{tick, std::move(orders)}, last_);
  }
}

std::vector<const History::Entry*> History::entries() const {
  if (!cause_of_loss_.empty()) {
    throw Failure(PHALANX_ERROR_STATE,
                  "this world's orders are not known, since " + cause_of_loss_);
  }
  std::vector<const Entry*> entries;
  for (const Node* node = last_.get(); node != nullptr; node = node->earlier.get()) {
    entries.push_back(&node->entry);
  }
  std::ranges::reverse(entries);
  return entries;
}

}  // namespace phalanx::capi
