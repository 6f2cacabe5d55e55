#pragma once

#include <spng.h>

#include <cstdint>
#include <cstdlib>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

namespace phalanx::config::test {

struct PngForm {
  std::uint8_t colour_type = SPNG_COLOR_TYPE_TRUECOLOR;
  std::uint8_t bits = 8;
  bool interlaced = false;
  std::vector<spng_plte_entry> palette;  // with the alpha of each entry
  double gamma = 0;
};

// `samples` has each channel of each pixel, row by row from the top.
inline std::string png_of(std::uint32_t width, std::uint32_t height, const PngForm& form,
                          const std::vector<std::uint16_t>& samples) {
  const std::size_t row_samples = samples.size() / height;
  const std::size_t row_bytes = (row_samples * form.bits + 7) / 8;
  std::vector<std::uint8_t> packed(row_bytes * height);
  for (std::size_t index = 0; index < samples.size(); ++index) {
    for (std::size_t bit = 0; bit < form.bits; ++bit) {
      const std::size_t at =
          index / row_samples * row_bytes * 8 + index % row_samples * form.bits + bit;
      if ((samples[index] >> (form.bits - 1 - bit) & 1) != 0) {
        packed[at / 8] |= static_cast<std::uint8_t>(0x80 >> at % 8);
      }
    }
  }

  const std::unique_ptr<spng_ctx, void (*)(spng_ctx*)> encoder(spng_ctx_new(SPNG_CTX_ENCODER),
                                                               spng_ctx_free);
  spng_set_option(encoder.get(), SPNG_ENCODE_TO_BUFFER, 1);
  spng_ihdr header{width, height, form.bits, form.colour_type, 0, 0, form.interlaced};
  spng_set_ihdr(encoder.get(), &header);
  if (form.gamma != 0) spng_set_gama(encoder.get(), form.gamma);
  if (!form.palette.empty()) {
    spng_plte palette{};
    spng_trns alphas{};
    for (const spng_plte_entry& entry : form.palette) {
      palette.entries[palette.n_entries++] = entry;
      alphas.type3_alpha[alphas.n_type3_entries++] = entry.alpha;
    }
    spng_set_plte(encoder.get(), &palette);
    spng_set_trns(encoder.get(), &alphas);
  }
  int error = spng_encode_image(encoder.get(), packed.data(), packed.size(), SPNG_FMT_RAW,
                                SPNG_ENCODE_FINALIZE);
  if (error != 0) throw std::logic_error(spng_strerror(error));
  std::size_t size = 0;
  const std::unique_ptr<void, void (*)(void*)> bytes(
      spng_get_png_buffer(encoder.get(), &size, &error), std::free);
  return {static_cast<const char*>(bytes.get()), size};
}

}  // namespace phalanx::config::test
