// Shares the current program: as a page, a link, an SD file, a QR sheet or a zip.

import { through, toBase64 } from "../bytes";
import type { Device, PackForm, Packed } from "../core";
import { button, download, make } from "../dom";
import { Failure, causeOf } from "../failure";
import { notify, showDialog } from "../notices";
import type { Game } from "../single";
import { type Word, say } from "../words";
import { ASSETS, fetchAsset } from "./assets";
import { LONGEST_LINK, linkTo } from "./links";
import { type Site, filesAround } from "./site";

/** Where the game goes in the single page. */
const PLACE = '<script id="game" type="application/json">';

async function gzipped(asset: string): Promise<string> {
  const bytes = new Uint8Array(await (await fetchAsset(asset)).arrayBuffer());
  return toBase64(await through(bytes, new CompressionStream("gzip")));
}

async function singlePage({ name, bytes }: Packed, { speed, model }: Device): Promise<string> {
  const [page, core, font] = await Promise.all([fetchAsset(ASSETS.single), gzipped(ASSETS.core), gzipped(ASSETS.font)]);
  const game: Game = { name, speed, model, zip: toBase64(bytes), core, font };
  // Escape `<`, so that nothing in the data can close the script element.
  return (await page.text()).replace(PLACE, () => PLACE + JSON.stringify(game).replaceAll("<", "\\u003c"));
}

function linkField(link: string): HTMLElement {
  if (link.length > LONGEST_LINK) throw new Failure(say("tooLongForLink", link.length, LONGEST_LINK));
  const field = make("input", { value: link, readOnly: true, ariaLabel: say("asLink"), onfocus: () => field.select() });
  const copy = button(say("copy"), () => {
    field.select();
    navigator.clipboard.writeText(link).then(
      () => (copy.textContent = say("copied")),
      () => copy.replaceWith(say("copyByHand")),
    );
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
  if (!program) return void notify(say("shareNothing"));
  const outcome = make("div", { role: "status", className: "message" });

  const way = (
    label: Word,
    text: Word,
    form: PackForm,
    give: (packed: Packed) => Promise<string> | string | Node,
  ): HTMLElement[] => {
    const share = async (): Promise<void> => {
      outcome.replaceChildren(say("working"));
      outcome.scrollIntoView({ block: "nearest" });
      try {
        const packed = await site.workers.run((remote) => remote.pack(filesAround(site.store, program), program, form));
        outcome.replaceChildren(await give(packed), ...packed.notes.map((note) => make("p", {}, note)));
      } catch (error) {
        outcome.replaceChildren(make("p", { className: "bad" }, causeOf(error)));
      }
      outcome.scrollIntoView({ block: "nearest" });
    };
    return [button(say(label), share, label === "asPage" ? "main" : ""), make("p", {}, say(text))];
  };

  const ways = [
    way("asPage", "asPageText", "zip", async (packed) =>
      saved(`${packed.name}.html`, await singlePage(packed, playing)),
    ),
    way("asLink", "asLinkText", "link", ({ name, bytes }) => linkField(linkTo(name, bytes, playing))),
    way("asQr", "asQrText", "qr", ({ name, bytes }) => saved(`${name}.png`, bytes)),
    way("asSd", "asSdText", "sd", ({ name, bytes }) => saved(`${name}.PTC`, bytes)),
    way("asZip", "asZipText", "zip", ({ name, bytes }) => saved(`${name}.zip`, bytes)),
  ];
  showDialog(say("shareTitle", playing.name), make("div", { className: "ways" }, ...ways.flat()), outcome);
}
