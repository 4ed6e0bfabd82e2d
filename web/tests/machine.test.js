import assert from "node:assert/strict";
import { DESK, PHONE, PROBE, show, until, visit, visitAtBothWidths } from "./common.js";

const [UP, RIGHT, A, B, L] = [1, 8, 16, 32, 256];
const FRAMES = 2;

/** Waits for so many of the page's own frames. */
const pause = (page, count = 20) =>
  page.evaluate(async (count) => {
    for (let done = 0; done < count; done++) await new Promise(requestAnimationFrame);
  }, count);

async function standsStill(visitor) {
  await until(async () => {
    const before = await visitor.shown(FRAMES);
    await pause(visitor.page);
    return before === (await visitor.shown(FRAMES));
  });
  return visitor.shown(FRAMES);
}

visit("keys are buttons, and the mouse is the stylus", DESK, async (visitor) => {
  const { keyboard, mouse } = visitor.page;
  await visitor.play("PROBE", PROBE);
  for (const key of ["x", "ArrowUp", "q"]) await keyboard.down(key);
  await visitor.sees(A | UP | L);
  await keyboard.press("Tab");
  await visitor.sees(0);
  const { x, y, width } = await visitor.page.locator("#lower").boundingBox();
  await mouse.move(x + (200.5 * width) / 256, y + (40.5 * width) / 256);
  await mouse.down();
  await visitor.sees(200 + 40 * 256, 1);
  await mouse.up();
  await visitor.sees(0, 1);
});

visitAtBothWidths("kana come through the input method", {}, async (visitor) => {
  const { page } = visitor;
  await visitor.play(
    "KANA",
    `ACLS:LOCATE 0,9:LINPUT K$\n${show(0, "LEN(K$)*256+ASC(RIGHT$(K$,1))")}@L\nVSYNC 1:GOTO @L\n`,
  );
  await until(() => page.locator("#typing").isEditable());
  if (await page.locator("#pad-keyboard").isVisible()) await page.locator("#pad-keyboard").tap();
  await page.keyboard.type("a");
  const browser = await page.context().newCDPSession(page);
  await browser.send("Input.imeSetComposition", { text: "がき", selectionStart: 2, selectionEnd: 2 });
  await browser.send("Input.insertText", { text: "ガキ" });
  await page.keyboard.press("Enter");
  await visitor.sees(4 * 256 + 0xb7);
});

const withGamepad = () => {
  window.pad = { buttons: Array.from({ length: 17 }, () => ({ pressed: false })), axes: [0, 0] };
  navigator.getGamepads = () => [null, window.pad];
};

visit("a gamepad's buttons and stick work together", { ...DESK, before: withGamepad }, async (visitor) => {
  await visitor.play("PROBE", PROBE);
  await visitor.page.evaluate(() => void ((window.pad.buttons[0].pressed = true), (window.pad.axes = [0.8, -0.8])));
  await visitor.sees(B | UP | RIGHT);
});

const withEar = () => {
  const { connect } = AudioNode.prototype;
  AudioWorkletNode.prototype.connect = function (destination) {
    window.ear = new AnalyserNode(this.context, { fftSize: 8192, smoothingTimeConstant: 0 });
    connect.call(this, window.ear);
    return connect.call(this, destination);
  };
};

visitAtBothWidths("the worklet plays a note at its pitch, until it is muted", { before: withEar }, async (visitor) => {
  const pitch = () =>
    visitor.page.evaluate(() => {
      const levels = new Float32Array(4096);
      window.ear?.getFloatFrequencyData(levels);
      const loudest = Math.max(...levels);
      return loudest > -70 && window.ear ? (levels.indexOf(loudest) * window.ear.context.sampleRate) / 8192 : 0;
    });
  await visitor.play("NOTE", 'BGMPLAY "@131 O4 [A1]"\n@L\nVSYNC 1:GOTO @L\n');
  await until(pitch, (hertz) => Math.abs(hertz - 440) < 8);
  await visitor.choose("Mute");
  await until(pitch, 0);
});

visitAtBothWidths("pause, states, rewind, speed and the full screen", {}, async (visitor) => {
  const { page } = visitor;
  await visitor.play("PROBE", PROBE);
  await visitor.sees((count) => count > 30, FRAMES);
  await visitor.choose("Pause");
  const saved = await standsStill(visitor);
  await visitor.choose("Save state");
  await visitor.hasStored(/1\.state$/);
  await page.keyboard.press("F6");
  await visitor.sees((count) => count > saved + 120, FRAMES);
  await page.keyboard.press("F6");
  const latest = await standsStill(visitor);

  await (await visitor.menu("Rewind")).hover();
  await page.mouse.down();
  await until(
    () => visitor.shown(FRAMES),
    (count) => count !== null && count < latest - 20,
  );
  await page.mouse.up();
  await visitor.choose("Faster");
  await visitor.reads("Speed ×2");
  await visitor.choose("Restore");
  await until(() => page.locator("#menu output").textContent(), "Speed DSi");

  await visitor.choose("Full screen");
  await until(() => page.evaluate(() => document.fullscreenElement !== null));
  assert.equal(await page.locator("#menu").isVisible(), false);
});

visit("the machine rests in a hidden tab, and keeps its place", DESK, async (visitor) => {
  const hide = (hidden) =>
    visitor.page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, hidden);
  await visitor.play("PROBE", PROBE);
  await visitor.sees((count) => count > 320, FRAMES);
  await hide(true);
  const rested = await standsStill(visitor);
  await visitor.hasStored(/left\.state$/);
  await hide(false);
  await visitor.sees((count) => count > rested, FRAMES);
});

visit(
  "the machine does not wait for the display",
  { ...DESK, before: () => (window.requestAnimationFrame = () => 0) },
  async (visitor) => {
    await visitor.paste(PROBE);
    await visitor.sees((count) => count > 60, FRAMES);
  },
);

for (const viewport of [PHONE.viewport, { width: 750, height: 340 }]) {
  visit(
    "fingers hold a diagonal, two buttons and the lower screen at once",
    { ...PHONE, viewport },
    async (visitor) => {
      const { page } = visitor;
      await visitor.play("PROBE", PROBE);
      const boxes = await Promise.all(
        ["#upper", "#lower", "#cross", "#face", "#pad-L", "#pad-R", "#pad-START", "#pad-SELECT"].map((part) =>
          page.locator(part).boundingBox(),
        ),
      );
      for (const one of boxes) {
        assert.ok(
          one.x >= 0 && one.y >= 0 && one.x + one.width <= viewport.width && one.y + one.height <= viewport.height,
        );
        const overlaps = (other) =>
          one.x < other.x + other.width &&
          other.x < one.x + one.width &&
          one.y < other.y + other.height &&
          other.y < one.y + one.height;
        assert.equal(boxes.filter(overlaps).length, 1);
      }
      const [, lower, cross, face] = boxes;
      const at = (id, { x, y, width, height }, across, down) => ({ id, x: x + across * width, y: y + down * height });
      const browser = await page.context().newCDPSession(page);
      const touch = (type, ...touchPoints) => browser.send("Input.dispatchTouchEvent", { type, touchPoints });

      await touch("touchStart", at(0, cross, 0.8, 0.2), at(1, face, 0.67, 0.67), at(2, lower, 100.5 / 256, 50.5 / 192));
      await visitor.sees(UP | RIGHT | A | B);
      await visitor.sees(100 + 50 * 256, 1);
      await touch("touchMove", at(0, cross, 0.5, -0.6), at(1, face, 0.85, 0.5), at(2, lower, 0.9, 0.6));
      await visitor.sees(UP | A);
      await touch("touchEnd");
      await visitor.sees(0);
      await browser.send("Input.synthesizePinchGesture", {
        x: Math.round(lower.x + 100),
        y: Math.round(lower.y - 40),
        scaleFactor: 2,
        gestureSourceType: "touch",
      });
      assert.deepEqual(
        await page.evaluate(() => [visualViewport.scale, visualViewport.pageTop, visualViewport.pageLeft]),
        [1, 0, 0],
      );
    },
  );
}
