"use client";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { ScrollText } from "lucide-react";
import Link from "next/link";
import { useState, type ReactNode } from "react";
import { useMe } from "@/components/shell/me";
import { Button, LinkButton } from "@/components/ui/button";
import { Select } from "@/components/ui/field";
import { Section } from "@/components/ui/section";
import { EmptyState, Loaded } from "@/components/ui/states";
import { Table, Td, Th } from "@/components/ui/table";
import { peopleQuery, type Person } from "@/lib/api/client/accounts";
import { auditQuery, type AuditPage } from "@/lib/api/client/team";

const times = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "medium" });

/** Ids that mean nothing on a page. The API has them. */
const UNSHOWN = ["task", "link"];

function describeValue(value: unknown, people: Person[]): string {
  if (value === null) return "default";
  if (typeof value === "object")
    return (
      Object.values(value)
        .map((part) => describeValue(part, people))
        .join(", ") || "none"
    );
  const text = String(value);
  return people.find(({ id }) => id === text)?.name ?? (/^[\da-f]{64}$/.test(text) ? text.slice(0, 8) : text);
}

function describeDetail(detail: string | null, people: Person[]): string {
  return Object.entries(JSON.parse(detail ?? "{}") as object)
    .filter(([name, value]) => !UNSHOWN.includes(name) && value !== "")
    .map(([name, value]) => `${name}: ${describeValue(value, people)}`)
    .join(" · ");
}

function Entries({ entries, people }: Pick<AuditPage, "entries"> & { people: Person[] }): ReactNode {
  if (entries.length === 0) return <EmptyState icon={ScrollText} as="h3" title="Nothing has been done here yet" />;
  return (
    <Table label="Audit trail" className="min-w-2xl">
      <thead>
        <tr>
          <Th>When</Th>
          <Th>Who</Th>
          <Th className="w-1/2">What</Th>
          <Th>Batch</Th>
        </tr>
      </thead>
      <tbody>
        {entries.map(({ id, at, actor, token, action, detail, batchId, batchName }) => (
          <tr key={id} className="align-top">
            <Td className="whitespace-nowrap text-muted tabular-nums">{times.format(new Date(at))}</Td>
            <Td>
              {actor.name}
              {token && <span className="block text-xs text-muted">by token “{token}”</span>}
            </Td>
            <Td className="wrap-anywhere">
              {action} <span className="ml-1 text-muted">{describeDetail(detail, people)}</span>
            </Td>
            <Td>
              {batchName ? (
                <Link href={`/batches/${batchId}`} prefetch={false} className="link">
                  {batchName}
                </Link>
              ) : (
                batchId
              )}
            </Td>
          </tr>
        ))}
      </tbody>
    </Table>
  );
}

export function AuditScreen({ batchId }: { batchId?: string }): ReactNode {
  const { team } = useMe();
  const people = useQuery({ ...peopleQuery, enabled: team }).data?.people ?? [];
  const [{ person, pages }, setPlace] = useState({ person: "", pages: [] as number[] });
  const query = useQuery({
    ...auditQuery({ batch: batchId, person, before: pages.at(-1) }),
    placeholderData: keepPreviousData,
  });
  const older = query.data?.older;
  return (
    <Section
      title={batchId ? "Who did what in one batch" : "Who did what"}
      description="Every vote, change and download, the newest first. Nothing edits or removes an entry."
      actions={
        <>
          {batchId && <LinkButton href="/settings/audit">All batches</LinkButton>}
          {team && (
            <Select
              aria-label="Person"
              value={person}
              onChange={(event) => setPlace({ person: event.target.value, pages: [] })}
            >
              <option value="">Everyone</option>
              {people.map(({ id, name }) => (
                <option key={id} value={id}>
                  {name}
                </option>
              ))}
            </Select>
          )}
        </>
      }
    >
      <Loaded query={query}>{({ entries }) => <Entries entries={entries} people={people} />}</Loaded>
      <div className="mt-4 flex gap-2">
        {pages.length > 0 && <Button onClick={() => setPlace({ person, pages: pages.slice(0, -1) })}>Newer</Button>}
        {older && <Button onClick={() => setPlace({ person, pages: [...pages, older] })}>Older</Button>}
      </div>
    </Section>
  );
}
