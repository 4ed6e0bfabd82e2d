// The entry point of the site's page.

import { button, find, make } from "../dom";
import type { Editor } from "../editor/editor";
import { Failure } from "../failure";
import { reloaded } from "../history";
import { type RemoteWorker, WorkerFactory } from "../workers";
import { complain, showTroubleOf, tellOfFailedStart } from "../notices";
import { toMachine } from "../player/drawer";
import { Machine } from "../player/machine";
import { buildMenu, section } from "../player/menu";
import { Store } from "../store";
import { live, say } from "../words";
import { ASSETS, fetchAsset } from "./assets";
import { downloadAll } from "./backup";
import { FilesDialog } from "./files";
import { attachDropAndPaste, pick } from "./gathering";
import { followLink } from "./links";
import { keepOffline } from "./offline";
import { Opener } from "./opener";
import { Persistence } from "./persistence";
import { followActivity, resume } from "./resuming";
import { showShare } from "./share";
import type { Site } from "./site";

function siteOf(workers: WorkerFactory, store: Store, machine: Machine, write: HTMLElement): Site {
  let reader: Promise<RemoteWorker> | undefined;
  let editor: Promise<Editor> | undefined;
  const loadEditor = async (): Promise<Editor> => {
    const { Editor } = await import("../editor/editor").catch(() => {
      editor = undefined;
      throw new Failure(say("offline"));
    });
    return Editor.start(site, write);
  };
  const site: Site = {
    workers,
    store,
    machine,
    persistence: new Persistence(store),
    reader: () => (reader ??= workers.start()),
    editor: () => (editor ??= loadEditor()),
    writing: async () => (await editor)?.program(),
    current: async () => (await (await editor)?.current()) ?? machine.status.playing,
    showMachine: async () => {
      (await editor)?.uncoverMachine();
      machine.keyboard.focus();
    },
  };
  return site;
}

/** Adds Scan and Open buttons beside the library, because on a phone the menu is hidden. */
function addWaysIn(opener: Opener, machine: Machine): void {
  const ways = [
    button(live("scanShort"), () => opener.scanner.scan(), "main"),
    button(live("openShort"), () => pick(opener, "files")),
  ];
  find("stage").append(make("div", { id: "ways-in" }, ...ways));
  machine.watch(({ playing }) => document.body.classList.toggle("browsing", !playing));
}

async function addFont(machine: Machine): Promise<void> {
  await machine.screens.firstPicture;
  await machine.engine.addFont(new Uint8Array(await (await fetchAsset(ASSETS.font)).arrayBuffer()));
}

async function start(): Promise<void> {
  const [module, source, store] = await Promise.all([
    fetchAsset(ASSETS.core).then(async (response) => WebAssembly.compile(await response.arrayBuffer())),
    fetchAsset(ASSETS.worker).then((response) => response.text()),
    Store.open("petit"),
  ]);
  const workers = new WorkerFactory(module, source);
  const machine = await Machine.start(workers, store);
  const write = button(live("write"), async () => {
    await site
      .editor()
      .then((editor) => editor.toggle())
      .catch(complain);
  });
  write.ariaPressed = "false";
  const site = siteOf(workers, store, machine, write);
  const opener = new Opener(site);

  buildMenu(
    machine,
    "petit",
    section(
      "programs",
      toMachine(button(live("library"), () => machine.act("launcher"))),
      button(live("open"), () => pick(opener, "files")),
      button(live("openFolder"), () => pick(opener, "folder")),
      button(live("scan"), () => opener.scanner.scan()),
      make("p", { className: "drop-hint" }, live("dropHint")),
      write,
      button(live("share"), () => showShare(site).catch(complain)),
      button(live("files"), () => new FilesDialog(site)),
      site.persistence.warning,
    ),
  );
  find("menu").append(make("a", { href: "LICENSE.txt", target: "_blank" }, live("licence")));
  addWaysIn(opener, machine);
  showTroubleOf(
    store,
    button(live("downloadAll"), () => downloadAll(site).catch(complain)),
  );
  attachDropAndPaste(opener, machine);
  machine.keyboard.focus();
  addFont(machine).catch(complain);
  keepOffline(machine);
  followActivity(site);
  addEventListener("hashchange", () => location.hash && void followLink(opener, site));
  // If the store has failed, it may have lost the program, so follow the link in the address again.
  await ((reloaded?.hasPlayed || reloaded?.writing) && !store.trouble
    ? resume(site, reloaded)
    : followLink(opener, site));
}

start().catch(tellOfFailedStart);
