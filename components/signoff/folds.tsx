import type { UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Findings } from "@/components/findings/findings";
import type { Editable } from "@/components/fit/editable";
import { Composer } from "@/components/fixes/composer";
import { Fixes } from "@/components/fixes/fixes";
import { Loaded } from "@/components/ui/states";
import { count } from "@/components/ui/wording";
import type { BatchSummary } from "@/lib/api/client/batches";
import type { Evidence } from "@/lib/api/client/evidence";
import type { SignoffPreview } from "@/lib/api/client/signoff";
import { RulingList } from "./changes";
import { Fold } from "./fold";
import { Record } from "./record";
import { Roster } from "./roster";

interface Props {
  batch: BatchSummary;
  preview: SignoffPreview;
  evidence: UseQueryResult<Evidence>;
}

/** Everything that the short way can do without. */
export function Folds({ batch, preview, evidence: query }: Props): ReactNode {
  const { changeCount, acceptedCycles, round } = preview;
  const withEvidence = (Part: (props: { editable: Editable }) => ReactNode): ReactNode => (
    <Loaded query={query}>
      {(evidence) => <Part editable={{ batchId: batch.id, evidence, canEdit: !evidence.locked }} />}
    </Loaded>
  );
  return (
    <div className="grid grid-cols-1 gap-2">
      <Fold
        id="changes"
        title="What people changed"
        aside={changeCount > 0 ? count(changeCount, "ruling") : "No rulings"}
        startsOpen={changeCount + acceptedCycles > 0}
      >
        <RulingList preview={preview} />
      </Fold>
      <Fold id="findings" title="Findings" aside={query.data?.findings.length || undefined}>
        {withEvidence(Findings)}
      </Fold>
      <Fold id="fixes" title="Fixes" aside={query.data?.fixes.length || undefined}>
        {withEvidence(Fixes)}
      </Fold>
      <Fold id="next-attempt" title="Next attempt" aside={query.data?.composition ? "Composed" : undefined}>
        {withEvidence(Composer)}
      </Fold>
      <Fold id="images" title="Images" aside={batch.images}>
        {withEvidence(Roster)}
      </Fold>
      <Fold id="record" title="Record" aside={`Round ${round}`}>
        <Record batch={batch} preview={preview} />
      </Fold>
    </div>
  );
}
