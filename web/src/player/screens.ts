// The two screens: their pictures, their size, and the stylus.

import type { Layout } from "../core";
import { find, make } from "../dom";
import { say } from "../words";
import type { Machine } from "./machine";

const WIDTH = 256;
const HEIGHT = 192;
/** Between the screens, in CSS pixels. */
const GAP = 6;
/** Each layout's width and height, in lower screens. */
const EXTENTS: Record<Layout, [number, number]> = {
  stacked: [1, 2],
  "side-by-side": [2, 1],
  "large-upper": [3, 2],
  upper: [1, 1],
};
/** So many pixels of a touchpad's scrolling make one step of the wheel. */
const WHEEL_STEP = 60;

export class Screens {
  private readonly room = find("room");
  private readonly frame = find("screens");
  private readonly upper = make("canvas", {
    id: "upper",
    width: WIDTH,
    height: HEIGHT,
    role: "img",
    ariaLabel: say("upperScreen"),
  });
  private readonly lower = make("canvas", {
    id: "lower",
    width: WIDTH,
    height: HEIGHT,
    role: "img",
    ariaLabel: say("lowerScreen"),
  });
  private picture = new ImageData(WIDTH, 2 * HEIGHT);

  constructor(private readonly machine: Machine) {
    this.frame.replaceChildren(this.upper, this.lower);
    new ResizeObserver(() => this.fit()).observe(this.room);
    this.attachStylus();
    this.attachMouse();
  }

  draw(rgba: Uint32Array<ArrayBuffer>): void {
    this.picture = new ImageData(new Uint8ClampedArray(rgba.buffer), WIDTH);
    this.upper.getContext("2d")?.putImageData(this.picture, 0, 0);
    this.lower.getContext("2d")?.putImageData(this.picture, 0, -HEIGHT);
    if (document.body.classList.contains("ready")) return;
    document.body.classList.add("ready");
    performance.mark("first picture");
  }

  asPng(): Promise<Blob> {
    const canvas = new OffscreenCanvas(WIDTH, 2 * HEIGHT);
    canvas.getContext("2d")?.putImageData(this.picture, 0, 0);
    return canvas.convertToBlob();
  }

  fit(): void {
    const { layout: chosen, needsBoth, wholeSteps } = this.machine.status;
    const scaleOf = (layout: Layout): number => {
      const [across, down] = EXTENTS[layout];
      return Math.min(
        (this.room.clientWidth - GAP) / (across * WIDTH),
        (this.room.clientHeight - GAP) / (down * HEIGHT),
      );
    };
    const layout = chosen === "upper" && needsBoth ? "stacked" : chosen;
    const inDots = scaleOf(layout) * devicePixelRatio;
    const scale = (wholeSteps && inDots >= 1 ? Math.floor(inDots) : inDots) / devicePixelRatio;
    this.frame.dataset.layout = layout;
    this.frame.style.setProperty("--screen", `${Math.max(0, Math.floor(WIDTH * scale))}px`);
    // Below two dots to a pixel, uneven pixels spoil the letters more than a little blur does.
    this.frame.classList.toggle("smooth", scale * devicePixelRatio < 2 && !wholeSteps);
  }

  private attachStylus(): void {
    let stylus: number | undefined;
    const touch = ({ clientX, clientY }: PointerEvent): void => {
      const { left, top, width, height } = this.lower.getBoundingClientRect();
      const pixel = (share: number, count: number): number =>
        Math.max(0, Math.min(count - 1, Math.floor(share * count)));
      this.machine.send({ touch: [pixel((clientX - left) / width, WIDTH), pixel((clientY - top) / height, HEIGHT)] });
    };
    this.lower.onpointerdown = (event) => {
      if (event.button !== 0 || stylus !== undefined) return;
      stylus = event.pointerId;
      this.lower.setPointerCapture(stylus);
      touch(event);
    };
    this.lower.onpointermove = (event) => {
      if (event.pointerId === stylus) touch(event);
    };
    this.lower.onpointerup = this.lower.onpointercancel = (event) => {
      if (event.pointerId !== stylus) return;
      stylus = undefined;
      this.machine.send("lift");
    };
  }

  private attachMouse(): void {
    let turned = 0;
    const turn = (event: WheelEvent): void => {
      if (event.ctrlKey) return;
      turned += event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY / WHEEL_STEP : event.deltaY;
      if (Math.abs(turned) < 1) return;
      this.machine.send({ wheel: Math.sign(turned) });
      turned = 0;
    };
    this.room.addEventListener("wheel", turn, { passive: true });
    this.room.onpointerdown = (event) => {
      if (event.button === 2) this.machine.act("menu");
    };
  }
}
