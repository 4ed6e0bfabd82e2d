import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { zipSync } from "fflate";
import { PNG } from "pngjs";
import {
  DESK,
  converted,
  desktop,
  file,
  looseCodes,
  scratch,
  show,
  showing,
  switches,
  until,
  visit,
  visitAtBothWidths,
} from "./common.js";

/** A film of the codes, in the form that Chromium takes in place of a camera. */
function film(name, codes) {
  const [width, height] = [800, 600];
  const frames = codes.map((code) => {
    const frame = Buffer.alloc(width * height * 1.5, 128).fill(235, 0, width * height);
    for (let y = 0; y < Math.min(code.height, height); y++) {
      for (let x = 0; x < Math.min(code.width, width); x++) frame[y * width + x] = code.data[4 * (y * code.width + x)];
    }
    return Buffer.concat([Buffer.from("FRAME\n"), frame]);
  });
  return file(name, Buffer.concat([Buffer.from(`YUV4MPEG2 W${width} H${height} F2:1 Ip A1:1 C420jpeg\n`), ...frames]));
}

const filmed = looseCodes("FILMED", 31);
switches.push(
  "--use-fake-device-for-media-stream",
  `--use-file-for-fake-video-capture=${film("codes.y4m", [filmed.codes[2], filmed.codes[0]])}`,
);

const LOADS = `ACLS:LOAD "GRP1:MAP",FALSE:GPAGE 0,0,0\n${show(0, "RESULT+40")}@L\nVSYNC 1:GOTO @L\n`;

function picture(name) {
  const png = new PNG({ width: 256, height: 192 });
  png.data.forEach((_, at) => (png.data[at] = at % 4 === 3 ? 255 : (at >> 6) & 192));
  return file(name, PNG.sync.write(png));
}

visitAtBothWidths("the page opens on the library, where a built-in program starts", {}, async (visitor) => {
  await visitor.playing("");
  await visitor.page.keyboard.press("Enter");
  await visitor.playing("ROTATE");
  await visitor.choose("Library");
  await visitor.playing("");
  await visitor.go("?run=mode7");
  await visitor.playing("MODE7");
});

visitAtBothWidths("a listing, an SD file, a sheet, a zip and a folder each play", {}, async (visitor) => {
  await visitor.pick(file("saved by notepad.txt", `\uFEFF${showing(1).toLowerCase().replaceAll("\n", "\r\n")}`));
  await visitor.sees(1);
  await visitor.pick(converted(file("SD.PRG", showing(2)), "SD.PTC"));
  await visitor.sees(2);
  await visitor.pick(looseCodes("SHEET", 3).sheet);
  await visitor.sees(3);
  await visitor.pick(
    file(
      "game.zip",
      zipSync({ "game/GAME.PRG": Buffer.from(LOADS), "game/MAP.png": readFileSync(picture("MAP.png")) }),
    ),
  );
  await visitor.sees(41);
  await visitor.pick(dirname(file("project/MAIN.PRG", showing(5))), "Open a folder…");
  await visitor.sees(5);
});

visit("dropping and pasting open things too", DESK, async (visitor) => {
  await visitor.paste(showing(6));
  await visitor.sees(6);
  await visitor.drop(...looseCodes("LOOSE", 7).paths.reverse());
  await visitor.sees(7);
  file("two/a/ONE.PRG", showing(8));
  file("two/b/TWO.PRG", showing(9));
  await visitor.drop(join(scratch, "two"));
  await visitor.reads("Added to the library: two");
  await visitor.playing("");
});

visit("a picture becomes a GRP of the program that is playing", DESK, async (visitor) => {
  await visitor.play("LOADS", LOADS);
  await visitor.sees(40);
  await visitor.drop(picture("map.png"));
  await visitor.reads("Ready to LOAD: GRP:MAP");
  await visitor.button("Restart", visitor.page.locator("#notices")).click();
  await visitor.sees(41);
});

visitAtBothWidths("the camera reads codes in any order, and the grid shows what is missing", {}, async (visitor) => {
  const { page } = visitor;
  await visitor.choose("Scan QR codes…");
  await visitor.reads("PRG:FILMED: 2 of 3");
  assert.deepEqual(await page.locator(".parts .missing").allTextContents(), ["2"]);
  const tracks = await page.evaluateHandle(() => document.querySelector("video").srcObject.getTracks());
  await visitor.drop(filmed.paths[1]);
  await visitor.sees(31);
  await until(() => tracks.evaluate(([track]) => track.readyState), "ended");
});

visit("a bad file gets the desktop's message, as text", DESK, async (visitor) => {
  const whole = readFileSync(converted(file("CUT.PRG", showing(1)), "CUT.PTC"));
  const bad = {
    "<b>cut.PTC": whole.subarray(0, 70),
    "bad.png": readFileSync(picture("x.png")).subarray(0, 99),
    "bad.zip": "PK\x03\x04 and no more",
    "kanji.PRG": 'PRINT "漢"',
  };
  for (const [name, contents] of Object.entries(bad)) {
    await visitor.pick(file(name, contents));
    const expected = desktop("run", name, "--headless").stderr.trim().replace("petit: ", "");
    assert.equal(await visitor.page.locator("dialog .message").textContent(), expected);
    await visitor.page.keyboard.press("Escape");
  }
  assert.deepEqual(
    Object.keys(await visitor.stored()).filter((path) => !path.startsWith("data/")),
    [],
  );
});

visit("a listing in Shift-JIS is read when the user says so", DESK, async (visitor) => {
  const [before, after] = showing('ASC("#")').split("#");
  await visitor.pick(
    file("SJIS.PRG", Buffer.concat([Buffer.from(before), Buffer.from([0x83, 0x41]), Buffer.from(after)])),
  );
  await visitor.button("Read as Shift_JIS").click();
  await visitor.sees(0xb1);
});
