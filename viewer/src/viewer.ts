import { bindKeys } from "./keys.ts";
import { bindAddress } from "./link.ts";
import { Notes } from "./notes.ts";
import { clamp } from "./numbers.ts";
import { afterPaint } from "./pacing.ts";
import { Player } from "./player.ts";
import { Replay, type ReplaySource } from "./replay.ts";
import { messageOf } from "./text.ts";
import { Board } from "./ui/board.ts";
import { chapterPicker, outcomeCaption } from "./ui/chapters.ts";
import { charts } from "./ui/charts.ts";
import { commandsFor } from "./ui/commands.ts";
import { html, type Part } from "./ui/dom.ts";
import { gradePanel } from "./ui/grade.ts";
import { helpDialog } from "./ui/help.ts";
import { inspector } from "./ui/inspector.ts";
import { legend } from "./ui/legend.ts";
import { logPanel } from "./ui/log.ts";
import { playerStrip } from "./ui/players.ts";
import { problem, problems } from "./ui/problems.ts";
import { promptCaption } from "./ui/prompt.ts";
import { resultBanner } from "./ui/result.ts";
import { scoreboard } from "./ui/scoreboard.ts";
import { Toast } from "./ui/toast.ts";
import { transcript } from "./ui/transcript.ts";
import { transport } from "./ui/transport.ts";

interface Source extends ReplaySource {
  notes: string | null;
}

/** While the map moves, nobody can read figures that change faster than this. */
const PANEL_INTERVAL_MS = 100;
/** After a stall or a spell in a hidden tab, playback goes on from where it was. */
const LONGEST_FRAME_MS = 250;
/** With more seats than this, the panels that list them are packed more tightly. */
const FEW_SEATS = 2;
/** A world that is this many times as wide as it is high gets the whole width of the page. */
const PANORAMA = 2.5;

/** On a projector, a game is played at a speed that makes it last between these. */
const PROJECTED_SECONDS = { fewest: 8, most: 20 };
/** Any slower, and a game of a few ticks would seem to stand still. */
const SLOWEST_PROJECTED = 0.25;
/** A projector shows the figures of at most this many seats. */
const PROJECTED_SEATS = 4;

export async function mountViewer(root: HTMLElement, source: Source): Promise<void> {
  root.dataset.state = "loading";
  root.replaceChildren(html("p", { class: "v-waiting", role: "status" }, "Loading the game…"));
  try {
    const replay = await Replay.open(source);
    const player = new Player(replay);
    const notes = new Notes(replay.names.length);
    const { board, panels } = assemble(root, player, notes);
    bindAddress(player);
    animate(player, board, [...panels, status(root, player, notes)]);
    await afterPaint();
    if (source.notes) void notes.load(source.notes).then(() => player.changed());
    await replay.load(() => player.catchUp());
    if (root.closest(".projected")) project(player);
  } catch (error) {
    root.dataset.state = "error";
    root.replaceChildren(problem("This replay cannot be shown", messageOf(error)));
  }
}

/** Nobody is at the controls, so it plays even where motion is to be reduced. */
function project(player: Player): void {
  const { loaded, renderer } = player.replay;
  const seconds = loaded / renderer.ticksPerSecond;
  const speed = seconds / clamp(seconds, PROJECTED_SECONDS.fewest, PROJECTED_SECONDS.most);
  player.setSpeed(Math.max(speed, SLOWEST_PROJECTED));
  if (!player.isAtEnd) player.play();
}

function assemble(root: HTMLElement, player: Player, notes: Notes) {
  const { renderer } = player.replay;
  const board = new Board(player, notes);
  const toast = new Toast();
  const commands = commandsFor({
    root,
    player,
    board,
    toast,
    showHelp: () => help.showModal(),
    askForChapter: () => chapters.focus(),
  });
  const chapters = chapterPicker(player, commands);
  const offered = Object.values(commands).filter(({ isOff }) => !isOff);
  const help = helpDialog(offered, renderer);
  bindKeys(offered);

  const panels: Part[] = [];
  const place = (part: Part) => {
    panels.push(part);
    return part.element;
  };
  board.overlay(
    commands,
    ...(renderer.exchanges ? [place(transcript(player))] : []),
    place(resultBanner(player)),
    place(outcomeCaption(player)),
    ...(renderer.prompt ? [place(promptCaption(player))] : []),
    toast.element,
  );
  const side = (name: string, ...parts: Part[]) =>
    html("div", { class: `v-side v-${name}` }, ...parts.map(place));
  const left = side("left", scoreboard(player), inspector(player));
  const right = side("right", charts(player), logPanel(player, notes));
  if (renderer.breakdown) left.prepend(place(gradePanel(player)));
  // The legend takes the room of a log that will stay empty.
  if (renderer.legend.length > 0) (renderer.hasNotes ? left : right).append(legend(renderer));
  root.classList.toggle("v-crowded", player.replay.names.length > FEW_SEATS);
  const aspect = renderer.bounds.width / renderer.bounds.height;
  root.classList.toggle("v-panorama", aspect >= PANORAMA);
  root.style.setProperty("--aspect", aspect.toFixed(3));
  // A projector has no scoreboard, and many seats' figures would leave no room for the map.
  const hasFigures =
    root.closest(".projected") !== null && player.replay.names.length <= PROJECTED_SEATS;
  root.replaceChildren(
    place(problems(player.replay, notes)),
    root.closest(".bare") ? place(playerStrip(player, hasFigures)) : "",
    html(
      "div",
      { class: "v-layout" },
      board.element,
      place(transport(player, notes, commands, chapters)),
      left,
      right,
    ),
    help,
  );
  return { board, panels };
}

/** Says on the root element what is shown, for scripts and styles. */
function status(root: HTMLElement, player: Player, notes: Notes): Part {
  const { replay } = player;
  const update = () => {
    const state = replay.isLoading || notes.isLoading ? "loading" : "ready";
    root.dataset.state = replay.error === null ? state : "error";
    root.dataset.tick = `${player.tick}`;
    root.dataset.ended = `${player.isAtEnd}`;
  };
  return { element: root, update };
}

/** Draws on every animation frame while playing, and otherwise only after a change. */
function animate(player: Player, board: Board, panels: Part[]): void {
  let isRequested = false;
  let lastFrame: number | null = null;
  let lastPanels = -Infinity;

  const request = () => {
    if (!isRequested) requestAnimationFrame(draw);
    isRequested = true;
  };
  const draw = (now: number) => {
    player.advance(Math.min(now - (lastFrame ?? now), LONGEST_FRAME_MS) / 1000);
    lastFrame = player.isPlaying ? now : null;
    board.draw();
    const isBusy = player.isPlaying || player.replay.isLoading;
    if (!isBusy || now - lastPanels >= PANEL_INTERVAL_MS) {
      lastPanels = now;
      for (const panel of panels) panel.update();
    }
    isRequested = false;
    if (isBusy) request();
  };
  player.addEventListener("change", request);
  request();
}
