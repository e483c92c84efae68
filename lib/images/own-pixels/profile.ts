// An ICC profile also holds its name, its maker and a copyright line. Browsers read only the numbers.
const HEADER_LENGTH = 128;
const ENTRY_LENGTH = 12;
/** The header's version, class and colour spaces; its signature; its intent and white point. */
const KEPT_OF_HEADER = [
  [8, 24],
  [36, 40],
  [64, 80],
] as const;
const COLOUR_TAGS = new Set(
  "rXYZ gXYZ bXYZ rTRC gTRC bTRC kTRC wtpt bkpt chad cicp A2B0 A2B1 A2B2 B2A0 B2A1".split(" "),
);

export function namelessProfile(profile: Buffer): Buffer {
  const tags = new Map<string, Buffer>();
  for (let index = 0; index < profile.readUInt32BE(HEADER_LENGTH); index++) {
    const entry = HEADER_LENGTH + 4 + index * ENTRY_LENGTH;
    const [start, length] = [profile.readUInt32BE(entry + 4), profile.readUInt32BE(entry + 8)];
    const name = profile.toString("latin1", entry, entry + 4);
    if (COLOUR_TAGS.has(name)) tags.set(name, profile.subarray(start, start + length));
  }

  const head = Buffer.alloc(HEADER_LENGTH + 4 + tags.size * ENTRY_LENGTH);
  for (const [start, end] of KEPT_OF_HEADER) profile.copy(head, start, start, end);
  head.writeUInt32BE(tags.size, HEADER_LENGTH);
  const parts: Buffer[] = [head];
  let length = head.length;
  for (const [index, [name, data]] of [...tags].entries()) {
    const entry = HEADER_LENGTH + 4 + index * ENTRY_LENGTH;
    head.write(name, entry, "latin1");
    head.writeUInt32BE(length, entry + 4);
    head.writeUInt32BE(data.length, entry + 8);
    const padded = Buffer.concat([data], 4 * Math.ceil(data.length / 4));
    parts.push(padded);
    length += padded.length;
  }
  head.writeUInt32BE(length);
  return Buffer.concat(parts);
}
