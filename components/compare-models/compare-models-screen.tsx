"use client";

import { useMutation, useQueryClient } from "@tanstack/react-query";
import { useSearchParams } from "next/navigation";
import { useRef, useState, type ReactNode } from "react";
import { droppedFiles } from "@/components/exchange/dropped-files";
import { isOverUploadLimit, UPLOAD_LIMIT } from "@/components/exchange/upload-limit";
import { useWindowDrop } from "@/components/exchange/use-window-drop";
import { PageHeader } from "@/components/shell/page-header";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Choices } from "@/components/ui/choices";
import { Form, Refusal } from "@/components/ui/form";
import { Notice } from "@/components/ui/notice";
import { count } from "@/components/ui/wording";
import type { PickedFile } from "@/lib/api/client/exchange";
import { uploadToStudy } from "@/lib/api/client/study-images";
import { percent } from "@/lib/contract/wording/percent";
import { imageCountOf, withPicked, type Chosen } from "./chosen-files";
import { ChosenList } from "./chosen-list";
import { GatheredSummary } from "./gathered-summary";
import { StudyField, type Target } from "./study-field";

const WAYS = [
  { value: false, label: "A folder for each model" },
  { value: true, label: "A generator’s output" },
];
const BY_NAME =
  "Files of the same name, such as alpha/001.png and beta/001.png, are compared with each other. The table has the columns file_name and prompt, and perhaps category and source_image.";
const BY_PROMPT =
  "Images of the same prompt are compared with each other. The prompt, model, seed and sampler are read from what AUTOMATIC1111 or ComfyUI wrote into each PNG.";

export function CompareModelsScreen(): ReactNode {
  const client = useQueryClient();
  const address = useSearchParams();
  const [generated, setGenerated] = useState(false);
  const [chosen, setChosen] = useState<Chosen[]>([]);
  const [isUnusable, setIsUnusable] = useState(false);
  const [target, setTarget] = useState<Target>({ existing: address.get("folder"), name: "" });
  const [share, setShare] = useState(0);
  const sending = useRef<AbortController>(null);
  const adding = useMutation({
    mutationFn: async () => {
      const files = chosen.flatMap(({ files }) => files);
      if (isOverUploadLimit(files))
        throw new Error(`The limit is ${UPLOAD_LIMIT} at a time. Add the models in several goes.`);
      const folder = target.existing ?? target.name.trim();
      if (folder === "" && target.existing === null) throw new Error("Give the new study a name.");
      const prompts = chosen.find(({ kind }) => kind === "table")?.name;
      const { signal } = (sending.current = new AbortController());
      setShare(0);
      return uploadToStudy(
        files,
        { folder, prompts, generated: generated ? "true" : undefined },
        { onProgress: setShare, signal },
      );
    },
    onSuccess: ({ folder }) => {
      setChosen([]);
      setTarget({ existing: folder, name: "" });
    },
    onSettled: () => void client.invalidateQueries(),
  });
  function pick(files: PickedFile[]): void {
    setIsUnusable(withPicked([], files).length === 0);
    setChosen((earlier) => withPicked(earlier, files));
    adding.reset();
  }
  const isHeldOver = useWindowDrop((transfer) => {
    if (!adding.isPending) droppedFiles(transfer).then(pick, () => setIsUnusable(true));
  });
  const images = chosen.reduce((sum, entry) => sum + imageCountOf(entry), 0);

  return (
    <div className="mx-auto grid max-w-2xl grid-cols-1">
      <PageHeader
        title="Compare models"
        description="Copies your images into a study, with one batch for each prompt. You can add another model later, and every answer stays."
      />
      <Card className="mb-4 p-4">
        <Form onSubmit={() => adding.mutate()} className="grid-cols-1">
          <fieldset disabled={adding.isPending} className="grid min-w-0 grid-cols-1 gap-4">
            <div className="grid justify-items-start gap-2">
              <Choices
                label="What you have"
                choices={WAYS}
                value={generated}
                onChoose={setGenerated}
                className="flex-wrap"
              />
              <p className="text-sm text-muted">{generated ? BY_PROMPT : BY_NAME}</p>
            </div>
            <ChosenList
              chosen={chosen}
              isHeldOver={isHeldOver}
              onPick={pick}
              onRemove={(entry) => setChosen(chosen.filter((other) => other !== entry))}
            />
            {isUnusable && (
              <Notice tone="warn">
                That holds no images and no table. Unpack a zip first, and save a workbook as CSV.
              </Notice>
            )}
            <StudyField target={target} onChange={setTarget} />
          </fieldset>
          <Refusal error={adding.error} />
          <div className="flex flex-wrap items-center justify-end gap-2">
            <p role="status" className="mr-auto text-sm text-muted tabular-nums">
              {adding.isPending &&
                (share < 1 ? `Sending… ${percent(share)}` : "Checking the images and making the batches…")}
            </p>
            {adding.isPending && share < 1 && <Button onClick={() => sending.current?.abort()}>Cancel</Button>}
            <Button type="submit" variant="primary" disabled={images === 0 || adding.isPending}>
              Add {images > 0 ? count(images, "image") : "images"}
            </Button>
          </div>
        </Form>
      </Card>
      {adding.data && <GatheredSummary {...adding.data} />}
    </div>
  );
}
