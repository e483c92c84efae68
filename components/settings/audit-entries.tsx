import Link from "next/link";
import type { ReactNode } from "react";
import { Table, Td, Th } from "@/components/ui/table";
import { Thumbnail } from "@/components/ui/thumbnail";
import type { AuditEntry, AuditFilter } from "@/lib/api/client/audit";

const times = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "medium" });

/** The address of the trail with the filter changed so. */
export type AddressWith = (change: AuditFilter) => string;

function Sentence({ entry, addressWith }: { entry: AuditEntry; addressWith: AddressWith }): ReactNode {
  return entry.parts.map(({ text, person, image }, at) => {
    if (!person && !image) return text;
    const href = addressWith(image ? { image: image.sha256, pair: undefined } : { person });
    const title = image ? `Show only ${image.file}` : `Show only what ${text} did`;
    return (
      <Link key={at} href={href} title={title} prefetch={false} className="link font-medium">
        {image?.url && (
          <span className="my-0.5 mr-1.5 ml-0.5 inline-block align-middle">
            <Thumbnail src={image.url} alt="" />
          </span>
        )}
        <bdi>{text}</bdi>
      </Link>
    );
  });
}

/** The two hashes of the pair that an entry decides or asks about, if there is one. */
function pairIn({ type, parts }: AuditEntry): string | null {
  const images = parts.flatMap(({ image }) => image?.sha256 ?? []);
  return images.length === 2 && /^(vote|task|ruling|answers)\./.test(type ?? "") ? images.sort().join(",") : null;
}

function Row({ entry, addressWith }: { entry: AuditEntry; addressWith: AddressWith }): ReactNode {
  const { at, token, note, batchId, batchName, formerBatchName } = entry;
  const pair = pairIn(entry);
  return (
    <tr>
      <Td className="whitespace-nowrap text-muted tabular-nums">{times.format(new Date(at))}</Td>
      <Td className="wrap-anywhere">
        <Sentence entry={entry} addressWith={addressWith} />
        {token && <span className="text-muted">, with the token “{token}”</span>}
        {note && (
          <p className="text-muted">
            “<bdi>{note}</bdi>”
          </p>
        )}
      </Td>
      <Td className="wrap-anywhere">
        {batchName ? (
          <Link href={`/batches/${batchId}`} prefetch={false} className="link inline-block py-0.5">
            {batchName}
          </Link>
        ) : (
          batchId && <span className="text-muted">{formerBatchName ?? "A batch"} (gone)</span>
        )}
        {pair && (
          <Link href={addressWith({ pair, image: undefined })} prefetch={false} className="link block py-1 text-xs">
            Show only this pair
          </Link>
        )}
      </Td>
    </tr>
  );
}

export function AuditEntries({ entries, addressWith }: { entries: AuditEntry[]; addressWith: AddressWith }): ReactNode {
  return (
    <Table label="Audit trail" className="min-w-2xl">
      <thead>
        <tr>
          <Th>When</Th>
          <Th className="w-3/5">What happened</Th>
          <Th>Batch</Th>
        </tr>
      </thead>
      <tbody>
        {entries.map((entry) => (
          <Row key={entry.id} entry={entry} addressWith={addressWith} />
        ))}
      </tbody>
    </Table>
  );
}
