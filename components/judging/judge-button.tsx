import { useQuery } from "@tanstack/react-query";
import { Bot } from "lucide-react";
import { useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { judgingQuery } from "@/lib/api/client/judging";
import { JudgeForm } from "./judge-form";

interface Props {
  folder: { id: string; name: string };
  label?: string;
  isDue?: boolean;
}

/** Nothing, on a server without a judge of its own, or while that is at work on this folder. */
export function JudgeButton({ folder: { id, name }, label = "Judge", isDue }: Props): ReactNode {
  const { model, runs } = useQuery(judgingQuery).data ?? {};
  const [open, setOpen] = useState(false);
  if (!model) return null;
  return (
    <>
      {!runs?.some(({ batch, state }) => batch.id === id && state === "running") && (
        <Button
          variant={isDue ? "primary" : "secondary"}
          aria-label={`${label}: ${name}`}
          onClick={() => setOpen(true)}
        >
          <Bot /> {label}
        </Button>
      )}
      <Dialog holdsWork open={open} onOpenChange={setOpen} title="Judge these images" description={name}>
        <JudgeForm id={id} model={model} onStarted={() => setOpen(false)} />
      </Dialog>
    </>
  );
}
