#pragma once

#include <string>

// Pieces of XML, HTML and SVG.
namespace phalanx::cli {

// Any bytes, as text that stays text.
std::string escaped(const std::string& text);

// With a space before it.
std::string attribute(const std::string& name, const std::string& value);

// `attributes` and `content` are markup already.
std::string element(const std::string& tag, const std::string& attributes,
                    const std::string& content);

}  // namespace phalanx::cli
