import { endOfScreen, gifBlocks } from "../gif.ts";

const [FRAME, TRAILER] = [0x2c, 0x3b];
const TIMING = Buffer.from([0x21, 0xf9, 4]);
const LOOP = Buffer.from("\x21\xff\x0bNETSCAPE2.0\x03\x01", "latin1");

/** The block up to the end of its `length` bytes of numbers, if it starts so. */
function known(block: Buffer, start: Buffer, length: number): Buffer[] {
  return start.equals(block.subarray(0, start.length))
    ? [block.subarray(0, start.length + length), Buffer.alloc(1)]
    : [];
}

export function rebuildGif(gif: Buffer): Buffer {
  const blocks = gifBlocks(gif).flatMap(({ start, end }) => {
    const block = gif.subarray(start, end);
    return block[0] === FRAME ? [block] : [...known(block, TIMING, 4), ...known(block, LOOP, 2)];
  });
  return Buffer.concat([gif.subarray(0, endOfScreen(gif)), ...blocks, Buffer.from([TRAILER])]);
}
