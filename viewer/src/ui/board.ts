import { Camera, type Point } from "../map/camera.ts";
import { drawDrawings } from "../map/drawings.ts";
import { bindGestures } from "../map/gestures.ts";
import { Surface } from "../map/surface.ts";
import type { Notes } from "../notes.ts";
import type { Player } from "../player.ts";
import type { Commands } from "./commands.ts";
import { html, whenChanged } from "./dom.ts";
import { iconButton } from "./icons.ts";

/** How many pixels a tap may miss an object by. */
const TAP_SLACK = 12;

/** The map on the page, and the ways to move about it. */
export class Board {
  readonly element = html("div", { class: "v-board" });
  private readonly camera: Camera;
  private readonly surface: Surface;

  constructor(
    private readonly player: Player,
    private readonly notes: Notes,
  ) {
    this.camera = new Camera(player.replay.renderer.bounds);
    this.surface = new Surface(this.camera);
    const { canvas } = this.surface;
    canvas.setAttribute("role", "img");
    const { object } = player.replay.renderer.words;
    canvas.setAttribute("aria-label", `The map. Press N to go through the ${object}s on it.`);
    this.element.append(canvas);
    bindGestures(canvas, this.camera, {
      moved: () => player.changed(),
      tapped: (place) => this.selectAt(place),
    });
    new ResizeObserver(() => {
      this.camera.resize(this.element.clientWidth, this.element.clientHeight);
      this.draw();
    }).observe(this.element);
  }

  /** Lays the zoom buttons and `others` over the map. */
  overlay(commands: Commands, ...others: HTMLElement[]): void {
    const buttons = [
      iconButton("plus", commands.zoomIn),
      iconButton("minus", commands.zoomOut),
      iconButton("fit", commands.fit),
      iconButton("target", commands.action),
    ];
    this.element.append(html("div", { class: "v-zoom" }, ...buttons), ...others);
  }

  /** Costs nothing if the picture would be the same. */
  readonly draw = whenChanged(
    () => {
      const { frame, fraction, selection, showsDrawings } = this.player;
      const view = this.camera.fingerprint;
      return [frame, fraction, selection, showsDrawings, this.notes.isLoading, view];
    },
    () => this.paint(),
  );

  private paint(): void {
    const { player, surface } = this;
    this.element.classList.toggle("v-zoomed", this.camera.isZoomed);
    surface.begin();
    player.replay.renderer.draw(surface, player);
    if (!player.showsDrawings) return;
    for (const seat of player.replay.names.keys()) {
      if (!player.reveals(seat)) continue;
      const drawings = this.notes.drawingsAt(player.tick, seat);
      drawDrawings(surface, drawings, seat, player.replay.renderer);
    }
  }

  pan(right: number, down: number): void {
    this.camera.pan(right, down);
    this.player.changed();
  }

  /** Zooms on the selected object, if there is one. */
  zoom(factor: number): void {
    const { replay, frame, selection } = this.player;
    const selected = replay.renderer.objects(frame.scene).find(({ key }) => key === selection);
    this.camera.zoomBy(factor);
    if (selected) this.camera.lookAt(selected);
    this.player.changed();
  }

  showAction(): void {
    const { replay, frame } = this.player;
    this.camera.show(replay.renderer.highlight(frame.scene).area);
    this.player.changed();
  }

  selectNeighbour(direction: 1 | -1): void {
    const { replay, frame, selection } = this.player;
    const objects = replay.renderer.objects(frame.scene);
    if (direction < 0) objects.reverse();
    const next = objects[objects.findIndex(({ key }) => key === selection) + 1] ?? objects[0];
    this.select(next?.key ?? null);
  }

  /** Selects the object with this key, if there is one, and brings it into view. */
  select(key: number | null): void {
    const { replay, frame } = this.player;
    const object = replay.renderer.objects(frame.scene).find((it) => it.key === key);
    if (!object) return;
    if (!this.camera.sees(object)) this.camera.lookAt(object);
    this.player.select(key);
  }

  private selectAt(place: Point): void {
    const { replay, frame } = this.player;
    const slack = TAP_SLACK * this.surface.pixel;
    this.player.select(replay.renderer.hitTest(frame.scene, this.camera.toWorld(place), slack));
  }
}
