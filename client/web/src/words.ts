export function formatCount(count: number): string {
  return count.toLocaleString("en-US");
}

export function minutesAndSeconds(seconds: number): string {
  const whole = Math.floor(seconds);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

/** A scenario's name for something, such as `shield_wall`, as a player reads it. */
export function spelt(name: string): string {
  return name.replaceAll("_", " ");
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function sentence(text: string): string {
  return capitalised(text) + (/[^.!?…]$/.test(text) ? "." : "");
}
