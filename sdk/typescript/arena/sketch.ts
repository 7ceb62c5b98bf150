/** Drawing in the replay viewer, for any game. */

import type { Answer, Drawing } from "./session.ts";

/** In the game's own coordinates. */
interface Position {
  readonly x: number;
  readonly y: number;
}

/**
 * Collects shapes, which the replay viewer shows to the bot's author until its next answer.
 * `color` is a CSS colour, such as "red" or "#f80", and the default is the seat's.
 * A shape with a NaN or infinite number is left out, because JSON has no such numbers.
 */
export class Sketch {
  private shapes: Drawing[] = [];

  drawLine(from: Position, to: Position, color?: string): void {
    if (!Number.isFinite(to.x) || !Number.isFinite(to.y)) return;
    this.draw({ shape: "line", x: from.x, y: from.y, x2: to.x, y2: to.y }, color);
  }

  drawCircle(centre: Position, radius: number, color?: string): void {
    if (!Number.isFinite(radius)) return;
    this.draw({ shape: "circle", x: centre.x, y: centre.y, radius }, color);
  }

  drawText(centre: Position, text: string | number, color?: string): void {
    this.draw({ shape: "text", x: centre.x, y: centre.y, text: String(text) }, color);
  }

  /** Moves the shapes, if there are any, into `answer`. */
  protected withShapes<Action>(answer: Answer<Action>): Answer<Action> {
    if (this.shapes.length > 0) {
      answer.draw = this.shapes;
      this.shapes = [];
    }
    return answer;
  }

  private draw(shape: Drawing, color: string | undefined): void {
    if (!Number.isFinite(shape.x) || !Number.isFinite(shape.y)) return;
    if (color) shape.color = color;
    this.shapes.push(shape);
  }
}
