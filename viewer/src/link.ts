import type { Player } from "./player.ts";

/** Browsers refuse a page that rewrites its address many times a second. */
const SETTLE_MS = 150;

/** The address of what is being watched. */
export function linkTo(tick: number | null, seat: number | null): string {
  const fields = Object.entries({ tick, seat }).filter(([, value]) => value !== null);
  const url = new URL(location.href);
  url.hash = fields.map(([name, value]) => `${name}=${value}`).join("&");
  return url.href;
}

/** Starts the player where the address says, and from then on keeps the two in step. */
export function bindAddress(player: Player): void {
  let timer = 0;
  const chapterName = player.replay.renderer.words.chapter;
  /** Whether the address names a moment. */
  const follow = () => {
    const tick = field("tick");
    const chapter = chapterName ? field(chapterName) : null;
    player.viewAs(field("seat"));
    if (tick === null && chapter === null) return false;
    player.pause();
    if (tick !== null) player.seek(tick);
    else if (chapter !== null) player.seekChapter(chapter);
    return true;
  };
  const address = () => {
    const tick = Math.min(player.awaited ?? player.tick, Number.MAX_SAFE_INTEGER);
    return linkTo(player.isPlaying ? null : tick, player.seat);
  };

  const wantsStillness = matchMedia("(prefers-reduced-motion: reduce)").matches;
  if (!follow() && !wantsStillness) player.play();

  let latest = address();
  addEventListener("hashchange", follow);
  player.addEventListener("change", () => {
    if (latest === address()) return;
    latest = address();
    clearTimeout(timer);
    const shown = location.href;
    timer = setTimeout(() => {
      // A link that was followed meanwhile may not have fired its `hashchange` yet.
      if (location.href === shown) history.replaceState(null, "", latest);
    }, SETTLE_MS);
  });
}

function field(name: string): number | null {
  const value = new URLSearchParams(location.hash.slice(1)).get(name) ?? "";
  return /^\d+$/.test(value) ? Number(value) : null;
}
