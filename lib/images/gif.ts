const SCREEN_FLAGS = 10;
const END_OF_SCREEN = 13;
const EXTENSION = 0x21;
const FRAME = 0x2c;
const FRAME_HEADER_LENGTH = 10;

export function endOfScreen(gif: Buffer): number {
  return END_OF_SCREEN + paletteLength(gif[SCREEN_FLAGS]);
}

/** Where each frame and extension lies. The last may end past a file that is cut short. */
export function gifBlocks(gif: Buffer): { start: number; end: number }[] {
  const blocks = [];
  let offset = endOfScreen(gif);
  while (gif[offset] === EXTENSION || gif[offset] === FRAME) {
    const start = offset;
    if (gif[offset] === FRAME) offset += FRAME_HEADER_LENGTH + paletteLength(gif[offset + FRAME_HEADER_LENGTH - 1]) + 1;
    else offset += 2;
    // The data comes in runs, each led by its length, up to an empty one.
    for (let length = gif[offset]; length; length = gif[offset]) offset += length + 1;
    blocks.push({ start, end: (offset += 1) });
  }
  return blocks;
}

/** Whether a GIF ends inside a block. Its decoder drops such a frame without a word, and plays the rest. */
export function isGifCutShort(gif: Buffer): boolean {
  return (gifBlocks(gif).at(-1)?.end ?? endOfScreen(gif)) > gif.length;
}

function paletteLength(flags = 0): number {
  return flags & 0x80 ? 3 * 2 ** ((flags & 0x07) + 1) : 0;
}
