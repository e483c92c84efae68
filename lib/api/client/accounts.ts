import type { QueryKey, UseMutationOptions } from "@tanstack/react-query";
import type * as Account from "../schemas/account.ts";
import { getQuery, type Query } from "./query.ts";
import { request } from "./transport.ts";

export type { Departure, Invitation, LinkView, Me, People, Person } from "../schemas/account.ts";

export type Mutation<Result, Input = void> = UseMutationOptions<Result, Error, Input>;

/** Refetches the queries under these keys once a mutation has ended, either way. */
export function refetching(...keys: QueryKey[]): Pick<UseMutationOptions<unknown, Error, unknown>, "onSettled"> {
  return {
    onSettled: (_data, _error, _input, _result, { client }) =>
      Promise.all(keys.map((queryKey) => client.invalidateQueries({ queryKey }))),
  };
}

export const signInMutation: Mutation<Account.Me, Account.SignIn> = {
  mutationFn: (body) => request("/session", { method: "POST", body }),
};

export const providerMutation: Mutation<{ url: string }, Account.Departure> = {
  mutationFn: (body) => request("/session/provider", { method: "POST", body }),
};

export const signOutMutation: Mutation<unknown> = { mutationFn: () => request("/session", { method: "DELETE" }) };

export const passwordMutation: Mutation<unknown, Account.PasswordChange> = {
  mutationFn: (body) => request("/me/password", { method: "PUT", body }),
};

/** Asked once: a link that has just been used would answer that it is dead. */
export function linkQuery(secret: string): Query<Account.LinkView> {
  return { ...getQuery(["link", secret], `/links/${secret}`), staleTime: Infinity };
}

export function joinMutation(secret: string): Mutation<Account.Me, Account.Join> {
  return { mutationFn: (body) => request(`/links/${secret}`, { method: "POST", body }) };
}

export const peopleQuery: Query<Account.People> = getQuery(["people"], "/people");

export const inviteMutation: Mutation<Account.NewLink, Account.Invitation> = {
  mutationFn: (body) => request("/invitations", { method: "POST", body }),
  ...refetching(["people"]),
};

export const withdrawInvitationMutation: Mutation<unknown, string> = {
  mutationFn: (id) => request(`/invitations/${id}`, { method: "DELETE" }),
  ...refetching(["people"]),
};

export const resetMutation: Mutation<Account.NewLink & { name: string }, string> = {
  mutationFn: (id) => request(`/people/${id}/reset`, { method: "POST" }),
};

export const roleMutation: Mutation<unknown, Pick<Account.Person, "id" | "role">> = {
  mutationFn: ({ id, role }) => request(`/people/${id}/role`, { method: "PUT", body: { role } }),
  ...refetching(["people"]),
};

export const removePersonMutation: Mutation<unknown, string> = {
  mutationFn: (id) => request(`/people/${id}`, { method: "DELETE" }),
  ...refetching(["people"]),
};

export const tokensQuery: Query<Account.Tokens> = getQuery(["tokens"], "/tokens");

export const createTokenMutation: Mutation<Account.NewToken, Account.TokenRequest> = {
  mutationFn: (body) => request("/tokens", { method: "POST", body }),
  ...refetching(["tokens"]),
};

export const revokeTokenMutation: Mutation<unknown, string> = {
  mutationFn: (id) => request(`/tokens/${id}`, { method: "DELETE" }),
  ...refetching(["tokens"]),
};
