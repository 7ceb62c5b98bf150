import type { Camera, Point } from "./camera.ts";

/** A press that strays less than this many pixels is a tap. */
const TAP_SLOP = 5;
const ZOOM_PER_WHEEL_PIXEL = 0.002;
const PIXELS_PER_WHEEL_LINE = 30;

interface Listener {
  moved(): void;
  tapped(place: Point): void;
}

/** Dragging pans; the wheel, a pinch and a double click zoom. */
export function bindGestures(element: HTMLElement, camera: Camera, listener: Listener): void {
  const pointers = new Map<number, Point>();
  let travel = 0;
  const placeOf = ({ clientX, clientY }: MouseEvent): Point => {
    const { left, top } = element.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  };

  element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    element.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, placeOf(event));
    travel = pointers.size === 1 ? 0 : Infinity;
  });

  element.addEventListener("pointermove", (event) => {
    const from = pointers.get(event.pointerId);
    if (!from) return;
    const to = placeOf(event);
    pointers.set(event.pointerId, to);
    travel += distance(from, to);
    camera.pan((from.x - to.x) / pointers.size, (from.y - to.y) / pointers.size);
    const other = [...pointers.values()].find((pointer) => pointer !== to);
    if (other) {
      const middle = { x: (to.x + other.x) / 2, y: (to.y + other.y) / 2 };
      camera.zoomBy(distance(to, other) / Math.max(distance(from, other), 1), middle);
    }
    listener.moved();
  });

  element.addEventListener("pointerup", (event) => {
    if (pointers.delete(event.pointerId) && travel < TAP_SLOP) listener.tapped(placeOf(event));
  });
  element.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));

  element.addEventListener("dblclick", (event) => {
    camera.zoomBy(2, placeOf(event));
    listener.moved();
  });

  const onWheel = (event: WheelEvent) => {
    // With nothing left to zoom out of, the wheel scrolls the page.
    if (event.deltaY > 0 && !camera.isZoomed && !event.ctrlKey) return;
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === 0 ? 1 : PIXELS_PER_WHEEL_LINE);
    camera.zoomBy(Math.exp(-pixels * ZOOM_PER_WHEEL_PIXEL), placeOf(event));
    listener.moved();
  };
  element.addEventListener("wheel", onWheel, { passive: false });
}

function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}
