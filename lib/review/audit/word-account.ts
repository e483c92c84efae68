import { count } from "../../contract/wording/count.ts";
import type { AccountEvent } from "../review-event.ts";
import { say, type Phrase, type Wording } from "./phrase.ts";

export function wordAccount(event: AccountEvent): Wording {
  const worded = (action: string, phrase: Phrase): Wording => ({ action, phrase });
  const person = "person" in event ? { person: event.person } : "";
  switch (event.type) {
    case "session.begun":
      return worded("Sign in", say`signed in`);
    case "session.ended":
      return worded("Sign out", say`signed out`);
    case "password.changed":
      return worded("Change a password", say`changed their password`);
    case "provider.linked":
      return worded("Link an account", say`signed in through the provider for the first time`);
    case "provider.joined":
      return worded("Join through the provider", say`joined the team through the provider as a ${event.role}`);
    case "link.used":
      if (event.kind === "reset") return worded("Set a new password by link", say`set a new password`);
      if (event.kind === "first-lead") return worded("Become the first lead", say`became the first lead`);
      return worded("Join by invitation", say`joined the team as a ${event.role}`);
    case "invitation.made":
      return worded("Invite", say`invited ${event.label || "somebody"} to join as a ${event.role ?? "reviewer"}`);
    case "invitation.withdrawn":
      return worded("Take back an invitation", say`withdrew an invitation${event.label ? ` for ${event.label}` : ""}`);
    case "token.made":
      return worded(
        "Make a token",
        say`made the API token “${event.name}”${event.folder ? ` for a pipeline under ${event.folder}` : ""}`,
      );
    case "token.revoked":
      return worded("Revoke a token", say`revoked the API token “${event.name}”`);
    case "reset-link.made":
      return worded("Make a reset link", say`made a link with which ${person} can set a new password`);
    case "person.removed":
      return worded("Remove a person", say`removed ${person}`);
    case "role.changed":
      return worded("Change a role", say`made ${person} a ${event.role}`);
    case "person.excluded":
      return worded("Exclude a person", say`excluded ${person}, which set ${count(event.votes, "vote")} aside`);
    case "person.included":
      return worded("Bring a person back", say`let ${person} count again, with ${count(event.votes, "vote")}`);
  }
}
