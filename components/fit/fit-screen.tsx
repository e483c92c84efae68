"use client";

import { useQuery } from "@tanstack/react-query";
import { ImageOff } from "lucide-react";
import { useState, type ReactNode } from "react";
import { BatchReferences } from "@/components/brief/batch-references";
import { Brief } from "@/components/brief/brief";
import { Findings } from "@/components/findings/findings";
import { Fixes } from "@/components/fixes/fixes";
import { useShortcuts } from "@/components/keys/use-shortcuts";
import { LinkButton } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Disclosure } from "@/components/ui/disclosure";
import { Notice } from "@/components/ui/notice";
import { EmptyState, Loaded } from "@/components/ui/states";
import { useAddress } from "@/components/ui/use-address";
import { evidenceQuery, type AssessedImage, type Evidence } from "@/lib/api/client/evidence";
import { pictureQuery } from "@/lib/api/client/images";
import { Checks } from "./checks";
import { imageIn } from "./editable";
import { Filmstrip } from "./filmstrip";
import { FitVerdict } from "./fit-verdict";
import { ImageCard } from "./image-card";
import { Ratings } from "./ratings";
import { FIT_SHORTCUTS } from "./shortcuts";

interface Props {
  batchId: string;
  evidence: Evidence;
}

function Workbench({ batchId, evidence, image }: Props & { image: AssessedImage }): ReactNode {
  const picture = useQuery({ ...pictureQuery(image.image), retry: false });
  const [marking, setMarking] = useState<string | null>(null);
  const editable = { batchId, evidence, canEdit: !evidence.locked && picture.isSuccess };
  const own = (rows: { image: string | null }[]): number => rows.filter((row) => row.image === image.sha256).length;
  const [findings, fixes] = [own(evidence.findings), own(evidence.fixes)];
  const [startsOpen] = useState(findings > 0);
  return (
    <div className="grid grid-cols-1 items-start gap-4 lg:grid-cols-[minmax(0,1fr)_26rem]">
      <ImageCard
        editable={editable}
        image={image}
        picture={picture}
        marking={image.fit.checks.find(({ check }) => check === marking)}
        onMarked={() => setMarking(null)}
      />
      <div className="grid grid-cols-1 gap-3">
        <Card>
          <div className="border-b px-3.5 py-3">
            <h3 className="text-xs font-medium text-muted">The brief</h3>
            <Brief text={evidence.brief || "This batch has none."} className="mt-0.5 text-sm" />
            <BatchReferences batchId={batchId} kind={evidence.kind} images={[image]} className="mt-3" />
          </div>
          <Checks editable={editable} image={image} onMark={({ check }) => setMarking(check)} />
          <FitVerdict editable={editable} image={image} />
        </Card>
        <Disclosure title="Findings" aside={findings || undefined} open={startsOpen}>
          <Findings editable={editable} image={image} />
        </Disclosure>
        <Disclosure title="Fixes" aside={fixes || undefined}>
          <Fixes editable={editable} image={image} />
        </Disclosure>
        <Disclosure title="Ratings" aside={image.ratings.length || "Optional"}>
          <Ratings editable={editable} image={image} />
        </Disclosure>
      </div>
    </div>
  );
}

function Images({ batchId, evidence }: Props): ReactNode {
  const { images, locked, kind } = evidence;
  const address = useAddress();
  const showImage = (image: string | undefined): void => void (image && address.change({ image }));
  const asked = imageIn(evidence, address.text("image"));
  // Votes elsewhere may change the order, which must not change the image under the lead's hand.
  const [first] = useState(images[0]?.sha256 ?? null);
  const image = asked ?? imageIn(evidence, first) ?? images[0];
  const step = (by: number): void => showImage(images[images.indexOf(image!) + by]?.sha256);
  useShortcuts(FIT_SHORTCUTS, { previous: () => step(-1), next: () => step(1) });
  if (!image) return <EmptyState icon={ImageOff} title="This batch has no images" />;
  return (
    <>
      {locked === "signed-off" && (
        <Notice
          className="mb-4"
          actions={<LinkButton href={`/batches/${batchId}/signoff`}>See the sign-off</LinkButton>}
        >
          This batch is signed off. Reopen it to change anything here.
        </Notice>
      )}
      <Filmstrip images={images} current={image} pixelated={kind === "pixel"} onPick={showImage} />
      <Workbench key={image.sha256} batchId={batchId} evidence={evidence} image={image} />
    </>
  );
}

/** Each image beside the brief, with its checks, findings, fixes and ratings. */
export function FitScreen({ batchId }: { batchId: string }): ReactNode {
  return (
    <Loaded query={useQuery(evidenceQuery(batchId))}>
      {(evidence) => <Images batchId={batchId} evidence={evidence} />}
    </Loaded>
  );
}
