import * as z from "zod";
import type { Actor } from "../../accounts/actor.ts";
import type { Context } from "../context.ts";
import type { Scope, Setting } from "../settings.ts";

interface SignoffSettings {
  autoAccept: boolean;
  repairs: number;
}

/** Null inherits again. */
type SettingsChange = { [Name in keyof SignoffSettings]?: SignoffSettings[Name] | null };

export const AUTO_ACCEPT: Setting<boolean> = { name: "auto-accept", schema: z.boolean(), initial: false };
export const REPAIRS: Setting<number> = { name: "repairs", schema: z.int(), initial: 2 };

/** As they hold for a batch, or with none for the server. */
export async function readSignoffSettings(context: Context, batch = { id: "", name: "" }): Promise<SignoffSettings> {
  const [autoAccept, repairs] = await Promise.all([
    context.settings.readAfresh(AUTO_ACCEPT, batch),
    context.settings.readAfresh(REPAIRS, batch),
  ]);
  return { autoAccept, repairs };
}

export async function changeSignoffSettings(
  context: Context,
  actor: Actor,
  { autoAccept, repairs }: SettingsChange,
  batch?: { id: string; name: string },
): Promise<SignoffSettings> {
  const scope: Scope = batch ? `batch:${batch.id}` : "";
  if (repairs !== undefined) await context.settings.write(actor, REPAIRS, scope, repairs ?? undefined);
  if (autoAccept !== undefined) await context.settings.write(actor, AUTO_ACCEPT, scope, autoAccept ?? undefined);
  return readSignoffSettings(context, batch);
}
