// What the page tells its user in the middle of the screen.
import { byId, make, makeButton, setText } from "./dom";

const NOTICE_MS = 6_000;

export interface Headline {
  /** Empty if nothing stands between the user and a running battle. */
  readonly title: string;
  readonly detail?: string;
  readonly isFinal?: boolean;
}

/** A problem, and what can be done about it. */
export interface Advice {
  readonly text: string;
  readonly detail?: string;
  readonly choices?: readonly (readonly [label: string, act: () => void])[];
}

export function showHeadline({ title, detail, isFinal }: Headline): void {
  const headline = byId("headline", HTMLElement);
  setText("banner", title);
  setText("reason", detail ?? "");
  headline.hidden = title === "";
  headline.classList.toggle("final", isFinal === true);
}

/** It stays until it is replaced. */
export function showAdvice(advice: Advice | undefined): void {
  const panel = byId("advice", HTMLElement);
  panel.hidden = advice === undefined;
  panel.replaceChildren(
    make("p", "", advice?.text ?? ""),
    make("p", "detail", advice?.detail ?? ""),
    make("p", "", ...(advice?.choices ?? []).map(([label, act]) => makeButton(label, act))),
  );
}

/** A mistake in the scenario's files; empty once it is mended. */
export function showMistake(message: string): void {
  setText("mistake", message);
  byId("mistake", HTMLElement).hidden = message === "";
}

let noticeTimer: number | undefined;

export function showNotice(message: string): void {
  const notice = byId("notice", HTMLElement);
  notice.textContent = message;
  notice.hidden = false;
  clearTimeout(noticeTimer);
  noticeTimer = window.setTimeout(() => (notice.hidden = true), NOTICE_MS);
}
