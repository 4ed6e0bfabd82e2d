// Sound. The engine's worker feeds the audio worklet directly, so a busy page does not break it.

import { transfer } from "comlink";
import { causeOf } from "../dom";
import type { Helper } from "../kit";
import { notify } from "../notices";
import { say } from "../words";

/** The worklet's script, put in by the build. A page on disk can load it only from a `data:` address. */
declare const WORKLET: string;

/** Safari's switch for playing while the phone is set to silent. */
interface AudioSessionApi {
  audioSession?: { type: string };
}

async function connect(context: AudioContext, engine: Helper): Promise<void> {
  if (!isSecureContext) throw new Error(say("needsHttps"));
  await context.audioWorklet.addModule(`data:text/javascript,${encodeURIComponent(WORKLET)}`);
  const node = new AudioWorkletNode(context, "speaker", { numberOfInputs: 0, outputChannelCount: [2] });
  const { port1, port2 } = new MessageChannel();
  node.port.postMessage(port1, [port1]);
  node.connect(context.destination);
  await engine.listen(context.sampleRate, transfer(port2, [port2]));
}

/** Sound starts with the user's first press, as browsers demand. Gives a switch that rests it. */
export function startSpeaker(engine: Helper): (isResting: boolean) => void {
  let context: AudioContext | undefined;
  let isResting = false;

  const wake = (): void => {
    if (!context) {
      const { audioSession } = navigator as AudioSessionApi;
      if (audioSession) audioSession.type = "playback";
      context = new AudioContext();
      connect(context, engine).catch((error: unknown) => notify(say("noSound", causeOf(error))));
    }
    if (!isResting && context.state !== "running") void context.resume();
  };
  for (const type of ["pointerup", "keydown", "drop"]) addEventListener(type, wake, { capture: true });

  return (rests) => {
    isResting = rests;
    void (rests ? context?.suspend() : context?.resume());
  };
}
