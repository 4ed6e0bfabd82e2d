// Gamepads, which a browser only lets the page poll.

import type { Said } from "../core";
import type { Machine } from "./machine";

/** In the order of the standard mapping. */
const BUTTONS =
  "PadSouth PadEast PadWest PadNorth PadL1 PadR1 PadL2 PadR2 PadSelect PadStart PadL3 PadR3 PadUp PadDown PadLeft PadRight PadMode".split(
    " ",
  );
const STICK = [
  ["StickLeft", "StickRight"],
  ["StickUp", "StickDown"],
];
/** A stick counts beyond the first, and until it is back within the second. */
const PUSHED = 0.5;
const LET_GO = 0.35;

export function watchGamepads(machine: Machine): void {
  let held = new Set<string>();
  let isPolling = false;

  const poll = (): void => {
    const pads = navigator.getGamepads().filter((pad) => pad !== null);
    const now = new Set<string>();
    for (const { buttons, axes } of pads) {
      BUTTONS.filter((_, at) => buttons.at(at)?.pressed).forEach((name) => now.add(name));
      STICK.forEach((names, axis) => {
        const name = names[axes[axis] < 0 ? 0 : 1];
        if (Math.abs(axes[axis]) > (held.has(name) ? LET_GO : PUSHED)) now.add(name);
      });
    }
    const said: Said[] = [
      ...[...held].filter((name) => !now.has(name)).map((up) => ({ up })),
      ...[...now].filter((name) => !held.has(name)).map((down) => ({ down })),
    ];
    if (said.length > 0) machine.send(...said);
    held = now;
    isPolling = pads.length > 0;
    if (isPolling) requestAnimationFrame(poll);
  };

  addEventListener("gamepadconnected", () => {
    if (!isPolling) poll();
  });
  // A page that is not served over https has no gamepads.
  if ("getGamepads" in navigator) poll();
}
