// The dialog of what the store holds, and the zip that takes it out.

import type { StoredFile } from "../core";
import { button, download, make } from "../dom";
import { ask, complain, showDialog } from "../notices";
import { DATA, LIBRARY, MARKER, STORE_VERSION, isBelow, nameOf } from "../paths";
import { language, say } from "../words";
import type { Site } from "./site";

/** The most files of one folder that are listed. */
const MOST_LISTED = 200;

/** The library's pictures are made again when they are missing. */
const isWorthKeeping = ({ path }: StoredFile): boolean => !isBelow(path, `${DATA}/pictures`);

async function downloadZip(site: Site, name: string, files: StoredFile[]): Promise<void> {
  download(`${name}.zip`, await site.kit.run((helper) => helper.zip(files)));
}

export function downloadAll(site: Site): Promise<void> {
  const marker = { path: MARKER, bytes: new TextEncoder().encode(JSON.stringify({ version: STORE_VERSION })) };
  return downloadZip(site, "petit", [marker, ...site.store.below().filter(isWorthKeeping)]);
}

function size(files: StoredFile[]): string {
  const kilobytes = Math.ceil(files.reduce((sum, { bytes }) => sum + bytes.length, 0) / 1024);
  return `${kilobytes.toLocaleString(language)} KB`;
}

/** Each folder of the library, and each of the store's other folders, with its files. */
function groups(site: Site): [string, StoredFile[]][] {
  const found = new Map<string, StoredFile[]>();
  for (const file of site.store.below().filter(isWorthKeeping)) {
    const folder = file.path.split("/").slice(0, -1).slice(0, 2).join("/");
    if (!found.get(folder)?.push(file)) found.set(folder, [file]);
  }
  const rank = (folder: string): number => (isBelow(folder, LIBRARY) ? 0 : 1);
  return [...found].sort(([one], [other]) => rank(one) - rank(other) || one.localeCompare(other));
}

export function showFiles(site: Site): void {
  const list = make("div", { className: "folders" });
  const all = button(say("downloadAll"), () => downloadAll(site).catch(complain), "main");
  const dialog = showDialog(
    say("myFiles"),
    make("p", {}, say("keptHere")),
    make("div", { className: "row" }, all),
    list,
  );

  const action = (word: "edit" | "download" | "remove", name: string, act: () => Promise<void> | void): HTMLElement =>
    Object.assign(
      button(say(word), () => act()?.catch(complain), "quiet"),
      { ariaLabel: `${say(word)} ${name}` },
    );

  const remove = (name: string, files: StoredFile[]): HTMLElement =>
    action("remove", name, async () => {
      if ((await ask(say("remove"), say("removeAsk", name), say("remove"))) === undefined) return;
      void site.store.change(
        files.map(({ path }) => ({ path })),
        "page",
      );
      fill();
      all.focus();
    });

  const row = (folder: string, file: StoredFile): HTMLElement => {
    const name = file.path.slice(folder.length + 1);
    const edit = async (): Promise<void> => {
      dialog.close();
      await (await site.desk()).edit(file.path);
    };
    return make(
      "li",
      {},
      make("span", {}, name),
      /\.(prg|bas|txt)$/i.test(name) && action("edit", name, edit),
      action("download", name, () => download(nameOf(name), file.bytes)),
      remove(name, [file]),
    );
  };

  const group = ([folder, files]: [string, StoredFile[]]): HTMLElement => {
    const name = isBelow(folder, LIBRARY) ? nameOf(folder) : `${folder}/`;
    const inner = files.map(({ path, bytes }) => ({ path: path.slice(folder.length + 1), bytes }));
    const sum = make("small", {}, say("folderSize", files.length, size(files)));
    const details = make("details", {}, make("summary", {}, name, " ", sum));
    const open = (): void => {
      const rest = files.length > MOST_LISTED && make("li", {}, say("andMore", files.length - MOST_LISTED));
      details.append(make("ul", {}, ...files.slice(0, MOST_LISTED).map((file) => row(folder, file)), rest));
    };
    details.addEventListener("toggle", open, { once: true });
    return make(
      "div",
      {},
      details,
      action("download", name, () => downloadZip(site, nameOf(folder), inner)),
      remove(name, files),
    );
  };

  const fill = (): void => {
    const folders = groups(site).map(group);
    list.replaceChildren(...(folders.length > 0 ? folders : [say("nothingKept")]));
  };
  fill();
}
