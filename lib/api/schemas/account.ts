import * as z from "zod";
import { ROLES } from "../../accounts/actor.ts";
import { LINK_KINDS } from "../../accounts/link-kind.ts";
import { LIMITS } from "../../contract/limits.ts";
import { folderSchema } from "./folder.ts";

export const roleSchema = z.enum(ROLES);

export const nameSchema = z
  .string()
  .trim()
  .normalize()
  .min(1, "must not be empty")
  .max(LIMITS.nameLength)
  .regex(/^\P{Cc}*$/u, "must be one line of text");

const emailSchema = z.string().trim().toLowerCase().max(254).pipe(z.email("must be an email address"));

const passwordSchema = z.string().max(LIMITS.longestPassword, `must have at most ${LIMITS.longestPassword} characters`);
const newPasswordSchema = passwordSchema.min(
  LIMITS.shortestPassword,
  `must have at least ${LIMITS.shortestPassword} characters`,
);

export const meSchema = z.object({
  team: z.boolean().describe("Whether the server has accounts"),
  user: z.object({ id: z.string(), name: z.string(), role: roleSchema }).nullable(),
  provider: z
    .object({
      name: z.string(),
      passwords: z.boolean().describe("Whether passwords work beside it"),
      hasPassword: z.boolean().describe("Whether the caller has one that works"),
    })
    .optional()
    .describe("Only on a server with an OpenID Connect provider"),
});

export const departureSchema = z.object({
  next: z.string().optional().describe("The path of the page to come back to"),
  link: z.string().optional().describe("The secret of an invitation, or of the first lead's link"),
  again: z.boolean().optional().describe("Have the provider ask for an account, even if it remembers one"),
});

export const providerUrlSchema = z.object({ url: z.string() });

export const signInSchema = z.object({ email: emailSchema, password: passwordSchema });

export const passwordChangeSchema = z.object({ current: passwordSchema, password: newPasswordSchema });

export const linkSchema = z.object({ kind: z.enum(LINK_KINDS), role: roleSchema, label: z.string() });

export const joinSchema = z.object({
  name: nameSchema.optional().describe("Not for a reset"),
  email: emailSchema.optional().describe("Not for a reset"),
  password: newPasswordSchema,
});

export const newLinkSchema = z.object({
  id: z.string(),
  url: z.string().describe("Shown only once"),
  expiresAt: z.string(),
});

export const personSchema = z.object({
  id: z.string(),
  name: z.string(),
  email: z.string(),
  role: roleSchema,
  excluded: z.boolean(),
});

export const invitationSchema = z.object({
  role: roleSchema.default("reviewer"),
  label: z.string().trim().max(LIMITS.nameLength).default("").describe("Whom it is for"),
});

export const peopleSchema = z.object({
  people: z.array(personSchema),
  invitations: z.array(z.object({ id: z.string(), role: roleSchema, label: z.string(), expiresAt: z.string() })),
});

export const tokenRequestSchema = z.object({
  name: nameSchema,
  folder: folderSchema
    .refine((folder) => folder !== "", "must name a folder, such as acme")
    .optional()
    .describe("Makes it a pipeline's token, which can only push, pull and wait under this folder"),
});

export const newTokenSchema = z.object({ id: z.string(), token: z.string().describe("Shown only once") });

export const tokensSchema = z.object({
  tokens: z.array(
    z.object({
      id: z.string(),
      name: z.string(),
      owner: z.string(),
      folder: z.string().nullable().describe("Set for a pipeline's token"),
      createdAt: z.string(),
      lastUsedAt: z.string().nullable(),
    }),
  ),
});

export type Me = z.infer<typeof meSchema>;
export type Departure = z.infer<typeof departureSchema>;
export type SignIn = z.infer<typeof signInSchema>;
export type PasswordChange = z.infer<typeof passwordChangeSchema>;
export type LinkView = z.infer<typeof linkSchema>;
export type Join = z.infer<typeof joinSchema>;
export type NewLink = z.infer<typeof newLinkSchema>;
export type Person = z.infer<typeof personSchema>;
export type Invitation = z.infer<typeof invitationSchema>;
export type People = z.infer<typeof peopleSchema>;
export type NewToken = z.infer<typeof newTokenSchema>;
export type Tokens = z.infer<typeof tokensSchema>;
export type TokenRequest = z.infer<typeof tokenRequestSchema>;
