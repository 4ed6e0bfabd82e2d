// The entry point of the single-game page, which Share makes and which can be opened from disk.

import { fromBase64, through } from "./bytes";
import type { Bytes, Device } from "./core";
import { find } from "./dom";
import { reloaded, noteActivity } from "./history";
import { WorkerFactory } from "./workers";
import { showTroubleOf, tellOfFailedStart } from "./notices";
import { LIBRARY } from "./paths";
import { Machine } from "./player/machine";
import { buildMenu } from "./player/menu";
import { Store } from "./store";

/** The data that Share embeds in the page. */
export interface Game extends Device {
  name: string;
  /** All in base64: the game as `petit pack` zips it, and the core and the font, gzipped. */
  zip: string;
  core: string;
  font: string;
}

/** The worker's script, inserted by the build. */
declare const WORKER: string;

const unpacked = (text: string): Promise<Bytes> => through(fromBase64(text), new DecompressionStream("gzip"));

async function start(): Promise<void> {
  const game = JSON.parse(find("game").textContent) as Game;
  const [module, store] = await Promise.all([
    unpacked(game.core).then((bytes) => WebAssembly.compile(bytes)),
    // The store is named after the game, so that a new version finds its saves. Different games with the same name are
    // kept apart within the store.
    Store.open(`petit-game-${game.name}`),
  ]);
  showTroubleOf(store);
  const path = `${LIBRARY}/${game.name}.zip`;
  const machine = await Machine.start(new WorkerFactory(module, WORKER), store, { path, bytes: fromBase64(game.zip) });
  buildMenu(machine, game.name);
  await machine.open(path, game, reloaded ? "resume" : "offer");
  noteActivity({ hasPlayed: true });
  machine.keyboard.focus();
  await machine.screens.firstPicture;
  await machine.engine.addFont(await unpacked(game.font));
}

start().catch(tellOfFailedStart);
