// An input is one viewer's stream, a frame a piece. A reader takes packed batches with or without
// compression, so the seeds without it put the column coding within a mutation's reach.
#include <phalanx_schema/frame_generated.h>

#include "protocol/frames/frame_decoder.h"
#include "protocol/lockstep/compression.h"
#include "tests/fuzz/targets/inputs.h"

namespace phalanx::fuzz {
namespace {

// Writing the arrays as a plain frame and reading that checks each one's length against its batch.
void require_whole_arrays(const frames::Picture& picture, const frames::Frame& last) {
  if (!last.packed) return;
  frames::Frame plain{.header = picture.header};
  for (const frames::PackedBatch& batch : last.packed->agents) {
    plain.agents.push_back(picture.agents.at(batch.index));
  }
  for (const frames::PackedBatch& batch : last.packed->effects) {
    plain.effects.push_back(picture.effects.at(batch.index));
  }
  require(frames::read_frame(frames::FrameWriter().write(plain)).has_value(),
          "unpacked arrays have the lengths that their batches state");
}

bool run_frames(Input input) {
  const std::vector<Bytes> stream = split_pieces(input);
  frames::FrameDecoder decoder;
  for (const Bytes& frame : stream) {
    if (!decoder.apply(frame)) return false;
  }
  require_whole_arrays(decoder.picture(), frames::read_frame(stream.back()).value());
  return true;
}

Bytes without_compression(const Bytes& frame) {
  const auto* compressed = flatbuffers::GetRoot<fb::frames::Frame>(frame.data())->compressed();
  return lockstep::decompress({compressed->data(), compressed->size()}, frames::kMaxUnpackedBytes)
      .value();
}

std::vector<Bytes> make_frame_seeds() {
  const auto plain = read_prefixed_records("tests/fixtures/frames/carnival.plain");
  const auto packed = read_prefixed_records("tests/fixtures/frames/carnival.packed");
  std::vector<Bytes> opened;
  opened.reserve(packed.size());
  for (const Bytes& frame : packed) opened.push_back(without_compression(frame));

  std::vector<Bytes> seeds{join_pieces(std::span(plain).first(2)),
                           join_pieces(std::span(packed).first(2))};
  for (std::size_t count = 1; count <= opened.size(); count *= 2) {
    seeds.push_back(join_pieces(std::span(opened).first(count)));
  }
  const auto on_a_map = read_prefixed_records("tests/fixtures/frames/hills.packed");
  seeds.push_back(
      join_pieces(std::vector{without_compression(on_a_map[0]), without_compression(on_a_map[1])}));
  return seeds;
}

}  // namespace

const Target kFrames{"frames", run_frames, make_frame_seeds};

}  // namespace phalanx::fuzz
