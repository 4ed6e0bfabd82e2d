// The site's page.

import { button, causeOf, make } from "../dom";
import type { Desk } from "../editor/desk";
import { Kit } from "../kit";
import { complain, post, showTroubleOf } from "../notices";
import { Machine } from "../player/machine";
import { buildMenu, section, toMachine } from "../player/menu";
import { Store } from "../store";
import { language, say } from "../words";
import { ASSETS, fetchAsset } from "./assets";
import { downloadAll, showFiles } from "./files";
import { attachDropAndPaste, pick } from "./gathering";
import { followLink } from "./links";
import { keepOffline } from "./offline";
import { Opener } from "./opener";
import { showShare } from "./share";
import type { Site } from "./site";

async function start(): Promise<void> {
  document.documentElement.lang = language;
  const [module, source, store] = await Promise.all([
    fetchAsset(ASSETS.core).then(async (response) => WebAssembly.compile(await response.arrayBuffer())),
    fetchAsset(ASSETS.worker).then((response) => response.text()),
    Store.open("petit"),
  ]);
  const kit = new Kit(module, source);
  const machine = await Machine.start(kit, store);

  let desk: Promise<Desk> | undefined;
  const write = button(say("write"), () => site.desk().then((desk) => desk.toggle(), complain));
  write.ariaPressed = "false";
  const site: Site = {
    kit,
    store,
    machine,
    desk: () => (desk ??= import("../editor/desk").then(({ Desk }) => Desk.start(site, write))),
    current: async () => (await (await desk)?.current()) ?? machine.status.playing,
  };
  const opener = new Opener(site);

  buildMenu(
    machine,
    "petit",
    section(
      "programs",
      toMachine(button(say("library"), () => machine.act("launcher"))),
      button(say("open"), () => pick(opener, "files")),
      button(say("openFolder"), () => pick(opener, "folder")),
      button(say("scan"), () => opener.scanner.show(true)),
      make("p", {}, say("dropHint")),
      write,
      button(say("share"), () => showShare(site).catch(complain)),
      button(say("files"), () => showFiles(site)),
    ),
  );
  showTroubleOf(
    store,
    button(say("downloadAll"), () => downloadAll(site).catch(complain)),
  );
  attachDropAndPaste(opener, machine);
  machine.keyboard.focus();
  keepOffline();
  addEventListener("hashchange", () => void followLink(opener, machine));
  await followLink(opener, machine);
}

start().catch((error: unknown) => post(say("cannotStart", causeOf(error)), "bad"));
