import { readAvif, type AvifItem, type Box } from "../avif.ts";
import { namelessProfile } from "./profile.ts";

/** How to decode, colour and turn the pixels. */
const KEPT_PROPERTIES = new Set("av1C ispe pixi colr auxC irot imir clli mdcv pasp".split(" "));
/** The parts of a grid, an alpha plane, and its being premultiplied. */
const KEPT_REFERENCES = new Set(["dimg", "auxl", "prem"]);
/** AV1's units of metadata and of padding. */
const DROPPED_UNITS = new Set([5, 15]);
const VERSION_0 = Buffer.alloc(4);

function whole(value: number, length: number): Buffer {
  const bytes = Buffer.alloc(length);
  bytes.writeUIntBE(value, 0, length);
  return bytes;
}

function box(type: string, ...parts: (Buffer | string)[]): Buffer {
  const data = Buffer.concat([type, ...parts].map((part) => (typeof part === "string" ? Buffer.from(part) : part)));
  return Buffer.concat([whole(data.length + 4, 4), data]);
}

function pixelUnits(av1: Buffer): Buffer {
  const kept: Buffer[] = [];
  for (let start = 0; start < av1.length;) {
    const head = av1.readUInt8(start);
    let end = start + (head & 0b100 ? 2 : 1);
    // Its length comes seven bits at a time. A unit without one runs to the end.
    let length = head & 0b10 ? 0 : av1.length;
    for (let shift = 0, more = head & 0b10; more; shift += 7, end++) {
      length += (av1.readUInt8(end) & 0x7f) * 2 ** shift;
      more = av1.readUInt8(end) & 0x80;
    }
    if (!DROPPED_UNITS.has((head >> 3) & 0xf)) kept.push(av1.subarray(start, end + length));
    start = end + length;
  }
  return Buffer.concat(kept);
}

function propertyBox({ type, data }: Box): Buffer {
  if (type === "av1C") return box(type, data.subarray(0, 4));
  const isProfile = type === "colr" && data.toString("latin1", 0, 4) !== "nclx";
  return isProfile ? box(type, "prof", namelessProfile(data.subarray(4))) : box(type, data);
}

function propertyBoxes(items: AvifItem[]): Buffer {
  const kept = items.map(({ properties }) => properties.filter(({ box }) => KEPT_PROPERTIES.has(box.type)));
  const all = [...new Set(kept.flat().map(({ box }) => box))];
  const links = kept.flatMap((properties, index) => [
    whole(items[index]!.id, 2),
    whole(properties.length, 1),
    ...properties.map(({ box, essential }) => whole((essential ? 0x8000 : 0) + all.indexOf(box) + 1, 2)),
  ]);
  // The flag asks for two bytes to a link.
  return box("iprp", box("ipco", ...all.map(propertyBox)), box("ipma", whole(1, 4), whole(items.length, 4), ...links));
}

function headOf(primary: AvifItem, items: AvifItem[], data: Buffer[], startOfData: number): Buffer {
  let offset = startOfData;
  const places = items.flatMap(({ id }, index) => {
    const { length } = data[index]!;
    offset += length;
    return [whole(id, 2), whole(0, 2), whole(1, 2), whole(offset - length, 4), whole(length, 4)];
  });
  const names = items.map(({ id, type }) => box("infe", whole(2 << 24, 4), whole(id, 2), whole(0, 2), type, "\0"));
  const references = items.flatMap(({ id, references }) =>
    references
      .filter(({ type }) => KEPT_REFERENCES.has(type))
      .map(({ type, to }) => box(type, ...[id, to.length, ...to].map((value) => whole(value, 2)))),
  );
  const meta = box(
    "meta",
    VERSION_0,
    box("hdlr", VERSION_0, whole(0, 4), "pict", Buffer.alloc(13)),
    box("pitm", VERSION_0, whole(primary.id, 2)),
    box("iloc", VERSION_0, whole(0x4400, 2), whole(items.length, 2), ...places),
    box("iinf", VERSION_0, whole(items.length, 2), ...names),
    ...(references.length > 0 ? [box("iref", VERSION_0, ...references)] : []),
    propertyBoxes(items),
  );
  return Buffer.concat([box("ftyp", "avif", VERSION_0, "mif1avifmiaf"), meta]);
}

export function rebuildAvif(avif: Buffer): Buffer | null {
  const { primary, items: all } = readAvif(avif);
  const targets = (item: AvifItem, kind: string): number[] =>
    item.references.flatMap(({ type, to }) => (type === kind ? to : []));
  const planes = [primary, ...all.filter((item) => targets(item, "auxl").includes(primary.id))];
  const tiles = new Set(planes.flatMap((plane) => targets(plane, "dimg")));
  const items = all.filter((item) => planes.includes(item) || tiles.has(item.id));
  const isKnown = ({ type, properties }: AvifItem): boolean =>
    ["av01", "grid"].includes(type) &&
    properties.every(({ box, essential }) => !essential || KEPT_PROPERTIES.has(box.type));
  if (!items.every(isKnown)) return null;

  const data = items.map((item) => (item.type === "av01" ? pixelUnits(item.data()) : item.data()));
  const startOfData = headOf(primary, items, data, 0).length + 8;
  return Buffer.concat([headOf(primary, items, data, startOfData), box("mdat", ...data)]);
}
