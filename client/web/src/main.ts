import { readSettings, tabToken } from "./settings";
import { showBanner } from "./ui/overlay";
import { Viewer } from "./viewer";

// A link that differs only in its token does not load the page by itself.
addEventListener("hashchange", () => {
  location.reload();
});

try {
  new Viewer(new URL(location.href), readSettings(new URL(location.href), tabToken()));
} catch (error) {
  // A malformed address, or a browser without WebGL 2.
  showBanner(`The viewer cannot start. ${error instanceof Error ? error.message : String(error)}`);
}
