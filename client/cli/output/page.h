#pragma once

#include <string>
#include <vector>

// What the HTML reports share. `content`, `body` and `rows` are markup, and all else is plain text.
namespace phalanx::cli {

// One page that needs no other file, no network and no script.
std::string html_page(const std::string& title, const std::string& body);

std::string text_in(const std::string& tag, const std::string& text);
std::string with_class(const std::string& tag, const std::string& name, const std::string& content);
// What a reader must know to trust the rest.
std::string caveat(const std::string& text);
std::string figure(const std::string& caption, const std::string& content);
// It scrolls sideways on a narrow screen.
std::string html_table(const std::string& rows);

// A square of the colour, and then the text.
std::string swatch(const std::string& colour, const std::string& text);
std::string legend(const std::vector<std::string>& swatches);

}  // namespace phalanx::cli
