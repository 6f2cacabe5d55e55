import { readSettings, tabToken } from "./settings";
import { showBanner } from "./ui/overlay";
import { Viewer } from "./viewer";

// Relative to the page, so that it also works under a proxy's path.
const streamUrl = new URL("stream", location.href);
streamUrl.protocol = location.protocol === "https:" ? "wss:" : "ws:";

// A link that differs only in its token does not load the page by itself.
addEventListener("hashchange", () => {
  location.reload();
});

try {
  new Viewer(streamUrl, readSettings(new URL(location.href), tabToken()));
} catch (error) {
  // A malformed address, or a browser without WebGL 2.
  showBanner(`The viewer cannot start. ${error instanceof Error ? error.message : String(error)}`);
}
