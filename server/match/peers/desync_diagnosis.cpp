#include "server/match/peers/desync_diagnosis.h"

#include <cassert>

#include "protocol/desync/reports.h"
#include "protocol/lockstep/codec.h"
#include "protocol/replay/explanation.h"

namespace phalanx::match {
namespace {

tl::expected<DesyncDiagnosis::Recovered, std::string> recover(const Rewind& rewind,
                                                              const WorldSetup& world_setup) {
  auto world =
      sim::World::restore(world_setup.scenario, *rewind.checkpoint.snapshot, world_setup.options);
  if (!world) return tl::make_unexpected("the server's checkpoint is unusable: " + world.error());
  for (const auto& input : rewind.inputs) world->step(*input);
  if (world->hashes() != rewind.hashes) {
    return tl::make_unexpected(
        "the server gets other hashes when it simulates this tick again, so its own rules are not "
        "deterministic: look for state that an extension keeps outside its columns");
  }
  Partition parts = partition(*world);
  return DesyncDiagnosis::Recovered{std::make_shared<const sim::World>(std::move(*world)),
                                    std::move(parts)};
}

replay::DesyncBundle assemble_bundle(const Mismatch& mismatch, const sim::World& world,
                                     const Suspects& suspects, const desync::Excerpt& theirs) {
  replay::DesyncBundle bundle{.scenario = world.scenario(),
                              .tick = mismatch.tick,
                              .expected = replay::capture_side("server", world),
                              .checkpoint = *mismatch.rewind.checkpoint.snapshot};
  for (const auto& input : mismatch.rewind.inputs) bundle.inputs.push_back(*input);

  bundle.actual = {mismatch.peer, mismatch.peer_build, mismatch.peer_hashes, theirs.rows,
                   theirs.cells};
  if (suspects.is_complete) {
    bundle.actual.state = bundle.expected.state;
    bundle.actual.cells = bundle.expected.cells;
    splice(bundle.actual, world, suspects.parts, theirs);
  } else {
    // The rest of the peer's world is unknown, so both sides hold just the rows that were compared.
    desync::Excerpt ours = desync::copy_parts(world, suspects.parts);
    bundle.expected.state = std::move(ours.rows);
    bundle.expected.cells = std::move(ours.cells);
  }
  return bundle;
}

std::vector<std::int32_t> plain_uids(const std::vector<sim::Uid>& uids) {
  std::vector<std::int32_t> numbers;
  numbers.reserve(uids.size());
  for (const sim::Uid uid : uids) numbers.push_back(raw(uid));
  return numbers;
}

wire::DesyncReport first_difference(const replay::DesyncBundle& bundle) {
  const auto found = replay::explain(bundle.expected, bundle.actual, bundle.scenario, 1);
  wire::DesyncReport report{.tick = desync::to_wire(bundle.tick)};
  if (found.cell) report.cell = {found.cell->x, found.cell->y};
  if (!found.fields.empty()) {
    const sim::Difference& difference = found.fields.front();
    report.table = difference.table;
    report.key = difference.key;
    report.field = difference.field;
    report.server_value = difference.a;
    report.peer_value = difference.b;
  } else if (found.members) {
    report.server_uids = plain_uids(found.members->a);
    report.peer_uids = plain_uids(found.members->b);
  } else {
    report.note = "the hashes differ, but no field or cell does: the builds hash differently";
  }
  return report;
}

DesyncFound without_cause(const Mismatch& mismatch, std::string why) {
  return {mismatch.peer, {.tick = desync::to_wire(mismatch.tick), .note = std::move(why)}};
}

DesyncFound explain_reply(const Mismatch& mismatch, const sim::World& world,
                          const Suspects& suspects, const wire::ProbeReply& reply) {
  auto rows = lockstep::decode_snapshot(reply.rows, mismatch.max_excerpt_bytes);
  auto cells = lockstep::decode_cells(reply.cells);
  if (!rows || !cells) {
    return without_cause(
        mismatch, "the peer's rows are unreadable: " + (rows ? cells.error() : rows.error()));
  }
  auto bundle = std::make_shared<const replay::DesyncBundle>(
      assemble_bundle(mismatch, world, suspects, {std::move(*rows), std::move(*cells)}));
  return {mismatch.peer, first_difference(*bundle), bundle};
}

}  // namespace

DesyncDiagnosis::DesyncDiagnosis(Mismatch mismatch, std::shared_ptr<const WorldSetup> world_setup,
                                 Effects& effects)
    : mismatch_(std::make_shared<const Mismatch>(std::move(mismatch))),
      recovery_(effects, [facts = mismatch_, setup = std::move(world_setup)] {
        return recover(facts->rewind, *setup);
      }) {}

std::optional<wire::Probe> DesyncDiagnosis::poll_probe() {
  const auto* recovered = recovery_.result();
  if (recovered == nullptr || !*recovered) return std::nullopt;
  const std::uint32_t tick = desync::to_wire(mismatch_->tick);
  if (stage_ == Stage::kRecovering) {
    stage_ = Stage::kAskedHashes;
    return wire::Probe{tick, (*recovered)->partition.parts};
  }
  if (stage_ == Stage::kHasHashes) {
    stage_ = Stage::kAskedRows;
    return wire::Probe{tick, suspects_.parts, /*wants_contents=*/true};
  }
  return std::nullopt;
}

bool DesyncDiagnosis::handle(const wire::ProbeReply& reply, Effects& effects) {
  if (!awaits_reply() || reply.tick != desync::to_wire(mismatch_->tick)) return false;
  assert(recovery_.result() != nullptr && *recovery_.result());  // nothing is asked before that
  const Recovered& recovered = **recovery_.result();
  if (stage_ == Stage::kAskedHashes) {
    if (reply.hashes.size() != recovered.partition.hashes.size()) return false;
    suspects_ = find_suspects(recovered.partition, reply.hashes);
    stage_ = Stage::kHasHashes;
    return true;
  }
  explanation_.emplace(effects, [facts = mismatch_, world = recovered.world, suspects = suspects_,
                                 reply] { return explain_reply(*facts, *world, suspects, reply); });
  stage_ = Stage::kExplaining;
  return true;
}

std::optional<DesyncFound> DesyncDiagnosis::verdict() const {
  if (const auto* recovered = recovery_.result(); recovered != nullptr && !*recovered) {
    return verdict_without_cause(recovered->error());
  }
  const DesyncFound* found = explanation_ ? explanation_->result() : nullptr;
  return found == nullptr ? std::nullopt : std::optional(*found);
}

DesyncFound DesyncDiagnosis::verdict_without_cause(std::string why) const {
  return without_cause(*mismatch_, std::move(why));
}

}  // namespace phalanx::match
