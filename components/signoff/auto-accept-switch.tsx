import { useMutation, useQuery } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Refusal } from "@/components/ui/form";
import { Switch } from "@/components/ui/switch";
import { signoffSettingsMutation, signoffSettingsQuery } from "@/lib/api/client/signoff";

export const AUTO_ACCEPT_RULE =
  "A batch is accepted with nobody looking once the judge has finished, it is ready to sign off, its goal is certain, and people have left it alone for a minute. The record says that it was automatic. A batch that was reopened always waits for a lead.";

/** It asks before switching on, since that signs off every such batch at once. */
export function AutoAcceptSwitch(): ReactNode {
  const { data } = useQuery(signoffSettingsQuery);
  const change = useMutation(signoffSettingsMutation);
  const [asks, setAsks] = useState(false);
  function switchOn(): void {
    setAsks(false);
    change.mutate({ autoAccept: true });
  }
  return (
    <>
      <Switch
        label="Accept automatically"
        checked={data?.autoAccept ?? false}
        disabled={!data}
        onCheckedChange={(on) => (on ? setAsks(true) : change.mutate({ autoAccept: false }))}
      />
      <Refusal error={change.error} />
      <Dialog
        open={asks}
        onOpenChange={setAsks}
        title="Accept automatically?"
        description={`${AUTO_ACCEPT_RULE} This holds for the batches that are ready now, too.`}
        actions={
          <>
            <Button onClick={() => setAsks(false)}>Cancel</Button>
            <Button variant="primary" onClick={switchOn}>
              Switch on
            </Button>
          </>
        }
      />
    </>
  );
}
