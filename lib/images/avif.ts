// The items of an AVIF file (ISO/IEC 23008-12). Reading past the end of a box throws a RangeError.

export interface Box {
  type: string;
  data: Buffer;
}

export interface AvifItem {
  id: number;
  type: string;
  properties: { box: Box; essential: boolean }[];
  references: { type: string; to: number[] }[];
  data: () => Buffer;
}

/** Reads whole numbers of any length from a box, one after the other. */
function readerOf(data: Buffer): (length: number) => number {
  let at = 0;
  return (length) => {
    at += length;
    if (length === 8) return Number(data.readBigUInt64BE(at - length));
    return length === 0 ? 0 : data.readUIntBE(at - length, length);
  };
}

function boxesOf(bytes: Buffer): Box[] {
  const boxes: Box[] = [];
  for (let start = 0; start + 8 <= bytes.length;) {
    const stated = bytes.readUInt32BE(start);
    const head = stated === 1 ? 16 : 8;
    const length = stated === 1 ? Number(bytes.readBigUInt64BE(start + 8)) : stated || bytes.length - start;
    if (length < head) break;
    boxes.push({
      type: bytes.toString("latin1", start + 4, start + 8),
      data: bytes.subarray(start + head, start + length),
    });
    start += length;
  }
  return boxes;
}

function dataIn(boxes: Box[], type: string): Buffer {
  return boxes.find((box) => box.type === type)?.data ?? Buffer.alloc(0);
}

function addProperties(items: Map<number, AvifItem>, iprp: Box[]): void {
  const boxes = boxesOf(dataIn(iprp, "ipco"));
  const read = readerOf(dataIn(iprp, "ipma"));
  const [version, linkLength] = [read(1), read(3) & 1 ? 2 : 1];
  const essentialBit = 2 ** (8 * linkLength - 1);
  for (let entries = read(4); entries > 0; entries--) {
    const item = items.get(read(version === 0 ? 2 : 4));
    for (let links = read(1); links > 0; links--) {
      const link = read(linkLength);
      const box = boxes[(link % essentialBit) - 1];
      if (box) item?.properties.push({ box, essential: link >= essentialBit });
    }
  }
}

function addReferences(items: Map<number, AvifItem>, iref: Buffer): void {
  const idLength = iref[0] === 0 ? 2 : 4;
  for (const { type, data } of boxesOf(iref.subarray(4))) {
    const read = readerOf(data);
    const from = items.get(read(idLength));
    from?.references.push({ type, to: Array.from({ length: read(2) }, () => read(idLength)) });
  }
}

function addData(items: Map<number, AvifItem>, meta: Box[], file: Buffer): void {
  const read = readerOf(dataIn(meta, "iloc"));
  const [version, lengths] = [read(4) >>> 24, read(2)];
  const [offsetLength, lengthLength, baseLength, indexLength] = [12, 8, 4, 0].map((shift) => (lengths >> shift) & 0xf);
  const idLength = version < 2 ? 2 : 4;
  let total = 0;
  for (let entries = read(idLength); entries > 0; entries--) {
    const item = items.get(read(idLength));
    const source = version > 0 && read(2) === 1 ? dataIn(meta, "idat") : file;
    read(2);
    const base = read(baseLength!);
    const extents = Array.from({ length: read(2) }, () => {
      read(version > 0 ? indexLength! : 0);
      const start = base + read(offsetLength!);
      const length = read(lengthLength!) || source.length;
      const extent = source.subarray(start, start + length);
      // Parts that overlap could multiply a small file into a huge one.
      if ((total += extent.length + 1) > 2 * file.length) throw new RangeError("the items are larger than their file");
      return extent;
    });
    if (item) item.data = () => Buffer.concat(extents);
  }
}

export function readAvif(file: Buffer): { primary: AvifItem; items: AvifItem[] } {
  const meta = boxesOf(dataIn(boxesOf(file), "meta").subarray(4));
  const [iinf, pitm] = [dataIn(meta, "iinf"), dataIn(meta, "pitm")];
  const items = new Map<number, AvifItem>();
  for (const { data } of boxesOf(iinf.subarray(iinf[0] === 0 ? 6 : 8))) {
    const idLength = data[0] === 2 ? 2 : 4;
    const [id, type] = [data.readUIntBE(4, idLength), data.toString("latin1", 6 + idLength, 10 + idLength)];
    items.set(id, { id, type, properties: [], references: [], data: () => Buffer.alloc(0) });
  }
  addProperties(items, boxesOf(dataIn(meta, "iprp")));
  addReferences(items, dataIn(meta, "iref"));
  addData(items, meta, file);
  const primary = items.get(pitm.readUIntBE(4, pitm[0] === 0 ? 2 : 4));
  if (!primary) throw new RangeError("the primary item is missing");
  return { primary, items: [...items.values()] };
}
