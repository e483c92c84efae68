import { ByteWriter, ParquetWriter, type ColumnSource, type SchemaElement } from "hyparquet-writer";

/** A row group is in memory whole, so it ends with the first row that takes it past either. */
const GROUP = { bytes: 16 * 2 ** 20, rows: 5000 };

const TEXT = { type: "BYTE_ARRAY", converted_type: "UTF8", repetition_type: "REQUIRED" } as const;
const ELEMENTS: Record<keyof Values, (name: string) => SchemaElement[]> = {
  text: (name) => [{ name, ...TEXT }],
  bytes: (name) => [{ name, type: "BYTE_ARRAY", repetition_type: "REQUIRED" }],
  number: (name) => [{ name, type: "DOUBLE", repetition_type: "REQUIRED" }],
  texts: (name) => [
    { name, converted_type: "LIST", repetition_type: "REQUIRED", num_children: 1 },
    { name: "list", repetition_type: "REPEATED", num_children: 1 },
    { name: "element", ...TEXT },
  ],
};

interface Values {
  text: string;
  bytes: Uint8Array;
  number: number;
  texts: string[];
}

export type Columns = Record<string, keyof Values>;
export type RowOf<Of extends Columns> = { [Name in keyof Of]: Values[Of[Name]] };

/** A Parquet file, one row group at a time. The next is not begun before the last was taken. */
export async function* parquetStream<Of extends Columns>(
  columns: Of,
  rows: AsyncIterable<RowOf<Of>>,
): AsyncGenerator<Uint8Array> {
  const kinds = Object.entries<keyof Values>(columns);
  const schema = [
    { name: "root", num_children: kinds.length },
    ...kinds.flatMap(([name, kind]) => ELEMENTS[kind](name)),
  ];
  const writer = new ByteWriter();
  // Statistics would keep the least and the greatest image of every group until the end.
  const parquet = new ParquetWriter({ writer, schema, statistics: false });
  function written(): Uint8Array {
    const bytes = writer.getBytes().slice();
    writer.index = 0;
    return bytes;
  }
  let group: RowOf<Of>[] = [];
  let size = 0;
  async function writeGroup(): Promise<void> {
    const columnData = kinds.map(([name, kind]): ColumnSource => ({
      name,
      data: group.map((row): unknown => row[name]),
      // Images are compressed already, and a dictionary of them would hash every byte on this thread.
      ...(kind === "bytes" && { codec: "UNCOMPRESSED", encoding: "PLAIN" }),
    }));
    await parquet.write({ columnData, rowGroupSize: group.length });
    [group, size] = [[], 0];
  }

  for await (const row of rows) {
    group.push(row);
    for (const value of Object.values<Values[keyof Values]>(row)) size += typeof value === "number" ? 0 : value.length;
    if (size < GROUP.bytes && group.length < GROUP.rows) continue;
    await writeGroup();
    yield written();
  }
  if (group.length > 0) await writeGroup();
  await parquet.finish();
  yield written();
}
