// The colours, as VS Code's own tokeniser gives them.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import * as oniguruma from "vscode-oniguruma";
import { INITIAL, Registry, parseRawGrammar } from "vscode-textmate";

const GRAMMAR = "syntaxes/petit.tmLanguage.json";

void test("words get the scope of what the device takes them for", async () => {
  await oniguruma.loadWASM(readFileSync("node_modules/vscode-oniguruma/release/onig.wasm"));
  const registry = new Registry({
    onigLib: Promise.resolve(oniguruma),
    loadGrammar: () => Promise.resolve(parseRawGrammar(readFileSync(GRAMMAR, "utf8"), GRAMMAR)),
  });
  const grammar = await registry.loadGrammar("source.petit");
  assert(grammar);
  const scopes = (line: string) =>
    grammar
      .tokenizeLine(line, INITIAL)
      .tokens.filter((token) => token.scopes.length > 1)
      .map((token) => `${line.slice(token.startIndex, token.endIndex)}:${token.scopes.at(-1)?.split(".")[0]}`)
      .join(" ");

  assert.equal(scopes("if TOTAL>4then cls"), "if:keyword TOTAL:variable >:keyword 4:constant then:keyword cls:support");
  assert.equal(scopes('?CHR$(&HFF);LEN$;"it\'s'), '?:keyword CHR$:support &HFF:constant LEN$:variable "it\'s:string');
  assert.equal(scopes("REMAIN=1 REM CLS"), "REMAIN:variable =:keyword 1:constant REM CLS:comment");
  assert.equal(scopes("@TOP CLS"), "@TOP:entity  CLS:comment");
  assert.equal(scopes("DATA IF,'"), "DATA:keyword  IF,':string");
});
