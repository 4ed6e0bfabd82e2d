import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { DESK, desktop, file, scratch, shared, show, showing, until, visit, visitAtBothWidths } from "./common.js";

async function write(visitor, text) {
  if (!(await visitor.page.locator("#desk").isVisible())) await visitor.choose("Write");
  await visitor.page.locator(".cm-content").click();
  await visitor.page.keyboard.press("Control+A");
  await visitor.paste(text);
}

visitAtBothWidths("what is written runs at once, and is there after a reload", {}, async (visitor) => {
  const { page } = visitor;
  await write(visitor, showing(21));
  await visitor.button("Run").click();
  await visitor.sees(21);
  await write(visitor, showing('ASC("#")'));
  await page.keyboard.press("Control+Home");
  await page.keyboard.press("ArrowDown");
  for (const key of [...Array(7).fill("ArrowRight"), "Delete"]) await page.keyboard.press(key);
  await visitor.button("Symbols").click();
  await visitor.button("★ CHR$(10)").click();
  await page.keyboard.press("Control+Enter");
  await visitor.sees(10);

  await visitor.reload();
  await visitor.choose("My files…");
  await page.locator("summary", { hasText: "NEW" }).click();
  await visitor.button("Edit NEW.PRG").click();
  await page.locator(".basic-text", { hasText: "★" }).waitFor();
});

visit("the editor has findings, completion and help", DESK, async (visitor) => {
  const { page } = visitor;
  await write(visitor, "GOSUB @NOWHERE\n");
  await visitor.button("Findings: 1").click();
  await visitor.reads("Undefined label");
  await page.keyboard.press("Escape");
  await page.keyboard.press("Control+End");
  await page.keyboard.type("GCIRC");
  await page.getByRole("option", { name: /GCIRCLE/ }).click();
  await page.keyboard.type(" 1,");
  await page.locator(".help b", { hasText: "y" }).waitFor();
  await page.keyboard.press("Home");
  await page.keyboard.press("F1");
  await page.locator(".help", { hasText: /circle/ }).waitFor();
  await page.keyboard.press("Control+Enter");
  await page.locator("#message", { hasText: "Undefined label" }).waitFor();
});

visit("an edit of an SD file keeps its package, and one of a built-in program is a copy", DESK, async (visitor) => {
  const { page } = visitor;
  const loads = `ACLS:LOAD "COL2:TINT",FALSE:R=RESULT:COLINIT\n${show(0, "R+50+MORE")}@L\nVSYNC 1:GOTO @L\n`;
  desktop("run", file("packed/MAKE.txt", 'SAVE "COL2:TINT"\n'), "--headless", "--save-dir", "packed");
  assert.equal(desktop("pack", file("packed/PACKED.PRG", loads), "-o", "PACKED.PTC").status, 0);
  await visitor.pick(join(scratch, "PACKED.PTC"));
  await visitor.sees(51);
  await visitor.choose("Write");
  await visitor.reads("COL2:TINT");
  await page.keyboard.insertText("MORE=10:");
  await visitor.button("Run").click();
  await visitor.sees(61);

  await visitor.go("?run=ROTATE");
  await visitor.playing("ROTATE");
  await visitor.choose("Write");
  await page.locator("#desk h2", { hasText: "ROTATE" }).waitFor();
  await page.keyboard.insertText("'MINE\n");
  await visitor.hasStored("library/ROTATE/ROTATE.PRG", "'MINE");
});

const original = shared("ocha2rot/OCHA2ROT.PRG");

visitAtBothWidths(
  "OCHA2ROT, pasted, gets the desktop's profile, its heat, and a rate against 10 fps",
  { skip: original.skip },
  async (visitor) => {
    const { page } = visitor;
    const listing = readFileSync(original.path, "utf8");
    await visitor.paste(listing);
    await visitor.playing("PASTED");
    await visitor.choose("Write");
    await page.locator("#desk h2", { hasText: "PASTED" }).waitFor();
    await visitor.button("Profile").click();
    await page.getByLabel("Frames").fill("600");
    await page.getByLabel("Baseline fps").fill("10");
    await visitor.button("Measure").click();
    await visitor.reads(/runs @LOOP at [\d,.]+ times the baseline/);
    assert.ok(Math.abs(parseFloat(await page.locator(".rates dd").first().textContent()) - 10) < 1);

    const withoutHost = (json) => JSON.parse(json, (key, value) => (key.includes("host") ? undefined : value));
    const expected = withoutHost(
      desktop("profile", file("PASTED.PRG", listing), "--headless", "--frames", "600", "--json", "-").stdout,
    );
    assert.deepEqual(withoutHost(readFileSync(await visitor.download("Download JSON"), "utf8")), expected);
    const hottest = expected.lines.reduce((one, other) => (other.dsi_ms > one.dsi_ms ? other : one));
    const painted = await page.locator('.cm-line.hot[style*="1.000"]').textContent();
    assert.equal(painted, listing.split(/\r?\n/)[hottest.line - 1]);

    await visitor.button("Full report").click();
    await page
      .frameLocator("iframe")
      .locator("#headline", { hasText: /PASTED/ })
      .waitFor();
  },
);

visit("everything outside the game is reached by Tab, which nothing traps", DESK, async (visitor) => {
  const { page } = visitor;
  const focused = () => page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent);
  const tabTo = (name, key = "Tab") => until(async () => (await page.keyboard.press(key), focused()), name);
  await tabTo("Write", "Shift+Tab");
  await page.keyboard.press("Enter");
  await until(focused, "The program's text");
  await tabTo("Symbols", "Shift+Tab");
  await page.keyboard.press("Enter");
  await tabTo("␀ CHR$(0)");
  for (const key of ["ArrowRight", "Enter"]) await page.keyboard.press(key);
  await page.locator(".cm-line", { hasText: "Ⓐ" }).waitFor();
  await tabTo("Share…", "Shift+Tab");
  await page.keyboard.press("Enter");
  await tabTo("Link");
  await page.keyboard.press("Enter");
  await page.getByRole("textbox", { name: "Link" }).waitFor();
  await page.keyboard.press("Escape");
  await until(focused, "Share…");
});

visitAtBothWidths("the page speaks Japanese to a browser that prefers it", { locale: "ja-JP" }, async (visitor) => {
  await visitor.choose("プログラムを書く");
  await visitor.button("実行").waitFor();
  assert.equal(await visitor.page.locator("html").getAttribute("lang"), "ja");
  await visitor.go("?lang=en");
  await visitor.choose("Write");
});
