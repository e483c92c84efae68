import { expect, test } from "vitest";
import { REVIEW_SHORTCUTS } from "../review/shortcuts";
import { VIEWER_SHORTCUTS } from "../viewer/shortcuts";
import { chordOf } from "./shortcut";

test.each([
  ["Caps Lock", { key: "E", code: "KeyE" }, "e"],
  ["a digit on AZERTY", { key: "1", code: "Digit1", shiftKey: true }, "1"],
  ["a bracket by AltGr", { key: "[", code: "Digit8", ctrlKey: true, altKey: true }, "["],
  ["a bracket by Option", { key: "[", code: "Digit5", altKey: true }, "["],
  ["a Cyrillic layout", { key: "у", code: "KeyE" }, "e"],
  ["panning", { key: "ArrowLeft", code: "ArrowLeft", shiftKey: true }, "Shift+ArrowLeft"],
  ["the browser's Back", { key: "ArrowLeft", code: "ArrowLeft", altKey: true }, "Alt+ArrowLeft"],
  ["the browser's first tab", { key: "1", code: "Digit1", metaKey: true }, "Mod+1"],
  ["turning the screen", { key: "ArrowLeft", code: "ArrowLeft", ctrlKey: true, altKey: true }, "Mod+Alt+ArrowLeft"],
])("%s", (_, keystroke, chord) => {
  expect(chordOf(keystroke)).toBe(chord);
});

test("no key of the review room has two meanings", () => {
  const keys = [REVIEW_SHORTCUTS, VIEWER_SHORTCUTS].flatMap(Object.values).flatMap(({ keys }) => keys);
  expect(keys).toEqual([...new Set(keys)]);
});
