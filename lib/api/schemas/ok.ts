import * as z from "zod";

export const okSchema = z.object({ ok: z.literal(true) });

export const OK = { ok: true } as const;
