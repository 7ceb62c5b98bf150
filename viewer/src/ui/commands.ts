import type { Jump } from "../games/renderer.ts";
import type { Command } from "../keys.ts";
import { linkTo } from "../link.ts";
import type { Player } from "../player.ts";
import type { Board } from "./board.ts";
import type { Toast } from "./toast.ts";

interface Context {
  root: HTMLElement;
  player: Player;
  board: Board;
  toast: Toast;
  showHelp(): void;
  askForChapter(): void;
}

export type Commands = ReturnType<typeof commandsFor>;

const SKIP_SECONDS = 10;
const PAN_PIXELS = 80;
const ZOOM_STEP = 1.5;

/** Every command, in the order of the help. */
export function commandsFor({ root, player, board, toast, showHelp, askForChapter }: Context) {
  const { hasFog, hasNotes, words, jumps = [] } = player.replay.renderer;
  const command = (label: string, keys: string[], run: () => void): Command => ({
    label,
    keys,
    run,
  });
  const onlyIf = (isUseful: boolean, it: Command): Command => ({ ...it, isOff: !isUseful });
  const ofChapters = (label: string, keys: string[], run: () => void) =>
    onlyIf(words.chapter !== undefined, command(label, keys, run));
  const jump = ({ label, keys, target }: Jump) =>
    command(label, keys, () => board.select(target(player.frame.scene, player.selection)));
  const nextView = () => player.viewAs((player.seat ?? -1) + 1);
  const copyLink = async () => {
    const link = linkTo(player.tick, player.seat);
    try {
      await navigator.clipboard.writeText(link);
      toast.show(`Copied a link to ${player.replay.inWords(player.tick)}`);
    } catch {
      // Plain HTTP has no clipboard. Pausing puts the same link in the address bar.
      player.pause();
      toast.show("Copy the link from the address bar");
    }
  };
  const toggleFullScreen = async () => {
    try {
      await (document.fullscreenElement ? document.exitFullscreen() : root.requestFullscreen());
    } catch {
      toast.show("This browser offers no full screen here");
    }
  };

  return {
    play: command("Play or pause", ["Space", "K"], () => player.togglePlay()),
    back: command(`Back one ${words.tick}`, ["ArrowLeft", ","], () => player.step(-1)),
    forward: command(`Forward one ${words.tick}`, ["ArrowRight", "."], () => player.step(1)),
    skipBack: command("Back ten seconds", ["Shift+ArrowLeft", "J"], () =>
      player.skip(-SKIP_SECONDS),
    ),
    skipForward: command("Forward ten seconds", ["Shift+ArrowRight", "L"], () =>
      player.skip(SKIP_SECONDS),
    ),
    start: command("Go to the start", ["Home"], () => player.seek(0)),
    end: command("Go to the end", ["End"], () => player.seek(Infinity)),
    previousChapter: ofChapters(`Previous ${words.chapter}`, ["<"], () => player.shiftChapter(-1)),
    nextChapter: ofChapters(`Next ${words.chapter}`, [">"], () => player.shiftChapter(1)),
    anyChapter: ofChapters(`Go to any ${words.chapter}`, ["R"], askForChapter),
    chapterEnd: ofChapters(`Go to the end of the ${words.chapter}`, ["E"], () =>
      player.step(player.chapter.end - player.tick),
    ),
    slower: command("Slower", ["["], () => player.shiftSpeed(-1)),
    faster: command("Faster", ["]"], () => player.shiftSpeed(1)),
    view: onlyIf(hasFog, command("Next view", ["V"], nextView)),
    drawings: onlyIf(
      hasNotes,
      command("Show drawings", ["G"], () => player.toggleDrawings()),
    ),
    link: command("Copy link", ["C"], copyLink),
    up: command("Pan up", ["W"], () => board.pan(0, -PAN_PIXELS)),
    left: command("Pan left", ["A"], () => board.pan(-PAN_PIXELS, 0)),
    down: command("Pan down", ["S"], () => board.pan(0, PAN_PIXELS)),
    right: command("Pan right", ["D"], () => board.pan(PAN_PIXELS, 0)),
    zoomIn: command("Zoom in", ["+", "="], () => board.zoom(ZOOM_STEP)),
    zoomOut: command("Zoom out", ["-"], () => board.zoom(1 / ZOOM_STEP)),
    fit: command("Show the whole map", ["0"], () => board.zoom(0)),
    action: command("Zoom to the action", ["Z"], () => board.showAction()),
    next: command(`Select the next ${words.object}`, ["N"], () => board.selectNeighbour(1)),
    previous: command(`Select the previous ${words.object}`, ["P"], () =>
      board.selectNeighbour(-1),
    ),
    ...Object.fromEntries(jumps.map((it) => [it.label, jump(it)])),
    deselect: command("Select nothing", ["Escape"], () => player.select(null)),
    fullScreen: command("Full screen", ["F"], toggleFullScreen),
    help: command("Keys", ["?"], showHelp),
  };
}
