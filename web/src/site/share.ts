// Gives the current program away: as a page, a link, an SD file, a QR sheet or a zip.

import { through, toBase64 } from "../bytes";
import type { Packed, Playing } from "../core";
import { button, causeOf, download, make } from "../dom";
import { complain, notify, showDialog } from "../notices";
import type { Game } from "../single";
import { type Word, say } from "../words";
import { ASSETS, fetchAsset } from "./assets";
import { LONGEST_LINK, linkTo } from "./links";
import { type Site, filesAround } from "./site";

/** Where the game goes in the single page. */
const PLACE = '<script id="game" type="application/json">';

async function singlePage({ name, bytes }: Packed, { speed, model }: Playing): Promise<string> {
  const [page, core] = await Promise.all([fetchAsset(ASSETS.single), fetchAsset(ASSETS.core)]);
  const gzipped = await through(new Uint8Array(await core.arrayBuffer()), new CompressionStream("gzip"));
  const game: Game = { name, speed, model, zip: toBase64(bytes), core: toBase64(gzipped) };
  // With no `<` in it, nothing in the data can end its element.
  return (await page.text()).replace(PLACE, () => PLACE + JSON.stringify(game).replaceAll("<", "\\u003c"));
}

function linkField(link: string): HTMLElement {
  if (link.length > LONGEST_LINK) throw new Error(say("tooLongForLink", link.length, LONGEST_LINK));
  const field = make("input", { value: link, readOnly: true, ariaLabel: say("asLink"), onfocus: () => field.select() });
  const copy = button(say("copy"), () => {
    field.select();
    navigator.clipboard.writeText(link).then(() => (copy.textContent = say("copied")), complain);
  });
  return make("div", { className: "row" }, field, isSecureContext && copy);
}

function saved(name: string, contents: BlobPart): string {
  download(name, contents);
  return say("saved", name);
}

export async function showShare(site: Site): Promise<void> {
  const playing = await site.current();
  const program = playing?.program;
  if (!program) return notify(say("shareNothing"));
  const outcome = make("div", { role: "status", className: "message" });

  const way = (
    label: Word,
    text: Word,
    form: "zip" | "sd" | "qr",
    give: (packed: Packed) => Promise<string> | string | Node,
  ): HTMLElement[] => {
    const share = async (): Promise<void> => {
      outcome.replaceChildren(say("working"));
      try {
        const packed = await site.kit.run((helper) => helper.pack(filesAround(site.store, program), program, form));
        outcome.replaceChildren(await give(packed), ...packed.notes.map((note) => make("p", {}, note)));
      } catch (error) {
        outcome.replaceChildren(make("p", { className: "bad" }, causeOf(error)));
      }
    };
    return [button(say(label), share, label === "asPage" ? "main" : ""), make("p", {}, say(text))];
  };

  const ways = [
    way("asPage", "asPageText", "zip", async (packed) =>
      saved(`${packed.name}.html`, await singlePage(packed, playing)),
    ),
    way("asLink", "asLinkText", "zip", ({ name, bytes }) => linkField(linkTo(name, bytes, playing))),
    way("asSd", "asSdText", "sd", ({ name, bytes }) => saved(`${name}.PTC`, bytes)),
    way("asQr", "asQrText", "qr", ({ name, bytes }) => saved(`${name}.png`, bytes)),
    way("asZip", "asZipText", "zip", ({ name, bytes }) => saved(`${name}.zip`, bytes)),
  ];
  showDialog(say("shareTitle", playing.name), make("div", { className: "ways" }, ...ways.flat()), outcome);
}
