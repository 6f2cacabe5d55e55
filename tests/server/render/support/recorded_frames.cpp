#include "tests/server/render/support/recorded_frames.h"

#include <fstream>
#include <stdexcept>

namespace phalanx::render::test {

std::vector<Bytes> read_recorded_frames(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  std::vector<Bytes> frames;
  while (file.peek() != std::ifstream::traits_type::eof()) {
    std::uint32_t size = 0;
    for (unsigned shift = 0; shift < 32; shift += 8) {
      size |= static_cast<std::uint32_t>(file.get()) << shift;
    }
    for (std::uint8_t& byte : frames.emplace_back(file ? size : 0)) {
      byte = static_cast<std::uint8_t>(file.get());
    }
    if (!file) throw std::runtime_error(path + " is cut short");
  }
  if (frames.empty()) throw std::runtime_error(path + " holds no frames");
  return frames;
}

void write_recorded_frames(const std::string& path, const std::vector<Bytes>& frames) {
  std::ofstream file(path, std::ios::binary);
  for (const Bytes& frame : frames) {
    for (unsigned shift = 0; shift < 32; shift += 8)
      file.put(static_cast<char>(frame.size() >> shift));
    for (const std::uint8_t byte : frame) file.put(static_cast<char>(byte));
  }
  if (!file.flush()) throw std::runtime_error("cannot write " + path);
}

Bytes as_plain_frame(const frames::Picture& picture) {
  frames::Frame frame{.header = picture.header};
  if (picture.header.sequence == 0) frame.setup = picture.setup;
  for (const auto& [index, batch] : picture.agents) frame.agents.push_back(batch);
  for (const auto& [index, batch] : picture.effects) frame.effects.push_back(batch);
  return frames::FrameWriter().write(frame);
}

}  // namespace phalanx::render::test
