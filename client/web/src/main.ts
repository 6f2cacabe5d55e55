import { readSettings } from "./settings";
import { showAdvice, showHeadline } from "./ui/announcements";
import { Viewer } from "./viewer";

// A link that differs only in its token does not load the page by itself.
addEventListener("hashchange", () => {
  location.reload();
});

try {
  new Viewer(new URL(location.href), readSettings(new URL(location.href)));
} catch (error) {
  // A malformed address, or a browser without WebGL 2.
  showHeadline({ title: "" });
  const cause = error instanceof Error ? error.message : String(error);
  showAdvice({ text: `The viewer cannot start. ${cause}` });
}
