// The page that holds one game, and plays from disk.

import { fromBase64, through } from "./bytes";
import type { Device } from "./core";
import { causeOf, find } from "./dom";
import { Kit } from "./kit";
import { post, showTroubleOf } from "./notices";
import { LIBRARY } from "./paths";
import { Machine } from "./player/machine";
import { buildMenu } from "./player/menu";
import { Store } from "./store";
import { language, say } from "./words";

/** What Share puts into the page. */
export interface Game extends Device {
  name: string;
  /** Both in base64: the game as `petit pack` zips it, and the core, gzipped. */
  zip: string;
  core: string;
}

/** The worker's script, put in by the build. */
declare const WORKER: string;

async function start(): Promise<void> {
  document.documentElement.lang = language;
  const game = JSON.parse(find("game").textContent) as Game;
  const [module, store] = await Promise.all([
    through(fromBase64(game.core), new DecompressionStream("gzip")).then((bytes) => WebAssembly.compile(bytes)),
    // By name, so that a new version of a game finds its saves.
    Store.open(`petit-game-${game.name}`),
  ]);
  showTroubleOf(store);
  const path = `${LIBRARY}/${game.name}.zip`;
  const machine = await Machine.start(new Kit(module, WORKER), store, { path, bytes: fromBase64(game.zip) });
  buildMenu(machine, game.name);
  await machine.open(path, game);
  machine.keyboard.focus();
}

start().catch((error: unknown) => post(say("cannotStart", causeOf(error)), "bad"));
