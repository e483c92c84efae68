/** A BMP with bit fields. By default `pixels` are blue, green, red and alpha. */
export function bmp(width, height, pixels, depth = 32, masks = [0xff0000, 0xff00, 0xff, 0xff000000]) {
  const header = Buffer.alloc(122);
  header.write("BM");
  header.writeUInt32LE(header.length + pixels.length, 2);
  header.writeUInt32LE(header.length, 10);
  header.writeUInt32LE(108, 14);
  header.writeInt32LE(width, 18);
  header.writeInt32LE(height, 22);
  header.writeUInt16LE(1, 26);
  header.writeUInt16LE(depth, 28);
  header.writeUInt32LE(3, 30);
  masks.forEach((mask, index) => header.writeUInt32LE(mask, 54 + 4 * index));
  return Buffer.concat([header, Buffer.from(pixels)]);
}
