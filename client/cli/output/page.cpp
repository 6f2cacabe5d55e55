#include "client/cli/output/page.h"

#include "client/cli/output/markup.h"

namespace phalanx::cli {
namespace {

// A plot shrinks with a narrow screen, so its letters are drawn larger there.
constexpr const char* kPageStart = R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<style>
:root { color-scheme: light dark; --rule: #8884; }
body { font: 15px/1.5 system-ui, sans-serif; max-width: 1160px; margin: 2em auto; padding: 0 1em; overflow-wrap: anywhere; }
h2 { margin: 1.8em 0 .4em; }
h3 { margin: 1.4em 0 .2em; }
small, .note { opacity: .72; }
summary { cursor: pointer; padding: .5em 0; }
.lead { font-size: 1.2em; }
.caveat { border-left: 4px solid #e0a01a; background: #e0a01a22; padding: .5em 1em; }
.legend { display: flex; flex-wrap: wrap; gap: 0 1.5em; }
.swatch { font-size: .7em; padding-left: 1.15em; margin-right: .55em; vertical-align: .1em; outline: 1px solid var(--rule); }
.plots { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(100%, 440px), 1fr)); gap: 2em; }
figure { margin: 0; }
figcaption { font-weight: 600; }
svg:not(.map) { overflow: visible; }
svg text { font-size: 12px; fill: CanvasText; pointer-events: none; }
svg .titles { font-weight: 600; }
svg .grid { stroke: var(--rule); }
svg .cell { stroke: Canvas; }
svg .interval { stroke: currentColor; stroke-width: 2; }
svg circle { fill: currentColor; }
svg polyline { fill: none; stroke: currentColor; stroke-linejoin: round; }
svg .trend { opacity: .45; }
svg .series { stroke-width: 2.5; }
svg .dashed { stroke-width: 1.5; stroke-dasharray: 5 4; }
.map { display: block; width: 100%; margin-top: .4em; }
.map * { vector-effect: non-scaling-stroke; }
.map text { font-size: 22px; font-weight: 700; fill: #111; stroke: #fff; stroke-width: 3; stroke-linejoin: round; paint-order: stroke; }
.map .route { stroke-width: 1.6; stroke-linecap: round; }
.map .halo { stroke: #000; stroke-width: 2.8; stroke-linecap: round; opacity: .45; }
.map .start { fill: currentColor; fill-opacity: .22; stroke: currentColor; }
.map .building { fill: currentColor; stroke: #222; stroke-width: .7; }
.map .hollow { fill-opacity: .2; stroke-dasharray: 2 2; }
.map .fallen { fill-opacity: .85; stroke: #000a; stroke-width: .5; }
.map .last { fill: #fff; stroke: currentColor; stroke-width: 1.6; }
.map .outline { fill: none; stroke: #222; stroke-dasharray: 5 4; }
.map .ruler { stroke: #111; stroke-width: 3; }
.table { overflow-x: auto; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; overflow-wrap: break-word; }
th, td { padding: .3em .7em; text-align: right; border-bottom: 1px solid var(--rule); }
th { font-size: 13px; max-width: 22em; vertical-align: bottom; }
td { white-space: nowrap; vertical-align: top; }
td small, th small { display: block; font-weight: 400; line-height: 1.2; }
.words { text-align: left; white-space: normal; max-width: 22em; }
.words:first-child { position: sticky; left: 0; background: Canvas; padding-left: 1px; }
@media (max-width: 520px) {
  svg text { font-size: 16px; }
  .map text { font-size: 28px; }
  .map .route, .map .last { stroke-width: 1.1; }
  .map .halo { stroke-width: 1.9; }
  .map .fallen { stroke-width: .3; }
  th, td { padding: .3em .3em; font-size: 12px; }
  td small { white-space: normal; }
  .words { max-width: 9em; }
}
</style>
)";

}  // namespace

std::string html_page(const std::string& title, const std::string& body) {
  return kPageStart + text_in("title", title) + text_in("h1", title) + body + "\n</html>\n";
}

std::string text_in(const std::string& tag, const std::string& text) {
  return element(tag, "", escaped(text));
}

std::string with_class(const std::string& tag, const std::string& name,
                       const std::string& content) {
  return element(tag, attribute("class", name), content);
}

std::string caveat(const std::string& text) {
  return with_class("p", "caveat", escaped("Note: " + text + "."));
}

std::string figure(const std::string& caption, const std::string& content) {
  return element("figure", "", text_in("figcaption", caption) + content);
}

std::string html_table(const std::string& rows) {
  return with_class("div", "table", element("table", "", rows));
}

std::string swatch(const std::string& colour, const std::string& text) {
  const std::string look =
      attribute("class", "swatch") + attribute("style", "background:" + colour);
  return element("span", look, "") + escaped(text);
}

std::string legend(const std::vector<std::string>& swatches) {
  std::string entries;
  for (const std::string& entry : swatches) entries += element("span", "", entry);
  return with_class("p", "legend", entries);
}

}  // namespace phalanx::cli
