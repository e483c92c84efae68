import { importError, quoted, type Hint } from "./comparison.ts";

const GIVE_ENCODING: Hint = {
  remedy: "encoding",
  text: "save it as CSV UTF-8, or give --encoding, such as windows-1252 or utf-16le",
};

/** Excel's "Unicode text" and PowerShell's `>` begin with a byte-order mark, which names the encoding. */
export function encodingOf([first, second]: Uint8Array, given: string | undefined): string {
  if (given !== undefined) return given;
  return first === 0xff && second === 0xfe ? "UTF-16LE" : first === 0xfe && second === 0xff ? "UTF-16BE" : "UTF-8";
}

/** `encoding` is a label of the WHATWG Encoding Standard. */
export function decode(bytes: Uint8Array, encoding: string): string {
  let text: string | undefined;
  try {
    const decoder = new TextDecoder(encoding, { fatal: true });
    // In one call, some releases of Node read windows-1252 as Latin-1.
    text = decoder.decode(bytes, { stream: true }) + decoder.decode();
  } catch (error) {
    if (error instanceof RangeError) throw importError(`there is no encoding ${quoted(encoding)}`, GIVE_ENCODING);
  }
  // UTF-16 without a mark passes for UTF-8 with a zero after each letter.
  if (text === undefined || text.slice(0, 4).includes("\0"))
    throw importError(`the file is not ${encoding} text`, GIVE_ENCODING);
  return text;
}
