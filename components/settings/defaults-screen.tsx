"use client";

import { useQuery } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Disclosure } from "@/components/ui/disclosure";
import { Field, Select } from "@/components/ui/field";
import { Form } from "@/components/ui/form";
import { Section } from "@/components/ui/section";
import { Loaded } from "@/components/ui/states";
import { defaultsMutation, defaultsQuery, type Defaults, type SetupView } from "@/lib/api/client/team";
import { SetupForm } from "./setup-form";

/** A folder with nothing of its own yet gets what holds in the nearest folder above it. */
function viewOf({ server, folders }: Defaults, folder: string): SetupView {
  const own = folders.find((entry) => entry.folder === folder);
  const above = folders.findLast((entry) => folder.startsWith(`${entry.folder}/`)) ?? server;
  return own ?? { own: {}, inherited: { ...above.inherited, ...above.own } };
}

function Folders({ defaults }: { defaults: Defaults }): ReactNode {
  const [added, setAdded] = useState<string[]>([]);
  const shown = [...new Set([...defaults.folders.map(({ folder }) => folder), ...added])].sort();
  const others = defaults.parents.filter((folder) => !shown.includes(folder));
  return (
    <div className="grid grid-cols-1 gap-3">
      {shown.map((folder) => (
        <Disclosure
          key={folder}
          title={<span className="wrap-anywhere">{folder}</span>}
          open={added.includes(folder)}
          className="[&>div]:p-0"
        >
          <SetupForm view={viewOf(defaults, folder)} mutation={defaultsMutation(folder)} inherits />
        </Disclosure>
      ))}
      {others.length > 0 && (
        <Form<"folder">
          className="max-w-md grid-cols-[minmax(0,1fr)_auto] items-end gap-x-2"
          onSubmit={({ folder }) => setAdded([...added, folder])}
        >
          <Field label="Folder">
            <Select name="folder">
              {others.map((folder) => (
                <option key={folder} value={folder}>
                  {folder}
                </option>
              ))}
            </Select>
          </Field>
          <Button type="submit">Give it defaults</Button>
        </Form>
      )}
      {shown.length + others.length === 0 && <p className="text-sm text-muted">No batch lies in a subfolder yet.</p>}
    </div>
  );
}

export function DefaultsScreen(): ReactNode {
  return (
    <Loaded query={useQuery(defaultsQuery)}>
      {(defaults) => (
        <div className="grid max-w-3xl grid-cols-1 gap-8">
          <Section
            title="Every batch"
            description="New batches and old follow these, unless they or their folder say otherwise."
          >
            <Card>
              <SetupForm view={defaults.server} mutation={defaultsMutation("")} />
            </Card>
          </Section>
          <Section title="By folder" description="For all the batches under one folder. The nearest folder holds.">
            <Folders defaults={defaults} />
          </Section>
        </div>
      )}
    </Loaded>
  );
}
