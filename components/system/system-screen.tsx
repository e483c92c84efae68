"use client";

import { useQuery } from "@tanstack/react-query";
import { Fragment, type ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import { Section } from "@/components/ui/section";
import { Loaded } from "@/components/ui/states";
import { formatTime } from "@/components/ui/wording";
import { systemQuery, type System } from "@/lib/api/client/system";
import { formatBytes } from "@/lib/contract/wording/format-bytes";
import { DiskUseList } from "./disk-use-list";

function Facts({ version, node, host, startedAt, database }: System): ReactNode {
  const facts = {
    Version: `Tiebreak ${version}, on Node ${node}`,
    Running: `on ${host}, since ${formatTime(startedAt)}`,
    Database: `${database.kind} ${database.version}, ${formatBytes(database.bytes)}`,
    "Kept in": database.place,
  };
  return (
    <dl className="grid grid-cols-[auto_minmax(0,1fr)] gap-x-6 gap-y-2 p-4 text-sm">
      {Object.entries(facts).map(([name, fact]) => (
        <Fragment key={name}>
          <dt className="text-muted">{name}</dt>
          <dd className="wrap-anywhere">{fact}</dd>
        </Fragment>
      ))}
    </dl>
  );
}

function Disks({ disks, missing }: System): ReactNode {
  return (
    <div className="grid grid-cols-1 gap-3">
      {missing.length > 0 && <Notice tone="bad" title="The server cannot reach these folders" items={missing} />}
      {disks.map(({ folders, freeBytes, totalBytes, low }) => (
        <Card key={folders.join()} className="grid grid-cols-1 gap-1 p-4 text-sm">
          <p className="font-medium">
            {formatBytes(freeBytes)} of {formatBytes(totalBytes)} are free
          </p>
          <p className="wrap-anywhere text-muted">This disk holds {folders.join(" and ")}.</p>
          {low && <Notice tone="warn">Little room is left. Once the disk is full, no vote can be saved.</Notice>}
        </Card>
      ))}
    </div>
  );
}

export function SystemScreen(): ReactNode {
  return (
    <Loaded query={useQuery(systemQuery)}>
      {(system) => (
        <div className="grid max-w-3xl grid-cols-1 gap-8">
          <Section title="This server">
            <Card>
              <Facts {...system} />
            </Card>
          </Section>
          <Section title="Room on disk">
            <Disks {...system} />
          </Section>
          <Section title="What takes up the room" description="Clearing touches no batch, vote or decision.">
            <DiskUseList />
          </Section>
        </div>
      )}
    </Loaded>
  );
}
