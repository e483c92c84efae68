"use client";

import { Check, Copy } from "lucide-react";
import { useRef, useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Input } from "@/components/ui/field";

interface Props {
  title: string;
  description: string;
  label: string;
  secret: string;
  onClose: () => void;
}

/** Shows a link or a token, the one time that it can be seen. */
export function SecretDialog({ title, description, label, secret, onClose }: Props): ReactNode {
  const field = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState(false);
  function copy(): void {
    field.current?.select();
    // Over plain HTTP a page has no clipboard, and the selection is left for the keyboard.
    navigator.clipboard?.writeText(secret).then(
      () => setCopied(true),
      () => setCopied(false),
    );
  }
  return (
    <Dialog
      holdsWork
      open
      onOpenChange={onClose}
      title={title}
      description={description}
      actions={<Button onClick={onClose}>Done</Button>}
    >
      <div className="flex gap-2">
        <Input
          ref={field}
          readOnly
          aria-label={label}
          value={secret}
          onFocus={(event) => event.target.select()}
          className="flex-1 font-mono"
        />
        <Button variant="primary" onClick={copy}>
          {copied ? <Check /> : <Copy />}
          {copied ? "Copied" : "Copy"}
        </Button>
      </div>
    </Dialog>
  );
}
