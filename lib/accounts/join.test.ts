import { expect, test } from "vitest";
import { PASSWORD } from "../testing/api-client.ts";
import { expectRefusal } from "../testing/api.ts";
import { answer, rulingsIn, teamOn } from "../testing/team.ts";

const teamOfLead = (rule) => teamOn([[0, 1, "split"]], 0, rule);

async function join({ lead, nobody }, name, email, role = "reviewer") {
  const { url } = await lead.post("/invitations", { role });
  return (await nobody.post(`/links/${url.split("/").at(-1)}`, { name, email, password: PASSWORD })).user;
}

test("someone who is removed and invited again cannot agree with themselves", async () => {
  const team = await teamOfLead("agreement");
  const ann = await team.join(await team.lead.post("/invitations"), "ann");
  await answer(ann, team.id, [0, 1]);
  await team.lead.call("DELETE", `/people/${ann.id}`);
  const again = await team.join(await team.lead.post("/invitations"), "ANN");
  expect(again).toMatchObject({ id: ann.id, name: "ANN" });
  expect(await again.take(team.id)).toBeNull();
  expect((await again.get(`/batches/${team.id}/answers`)).answers).toHaveLength(1);
  expect(rulingsIn(team.folder)).toEqual([]);
});

test("they stay excluded, and get the invitation's role", async () => {
  const team = await teamOfLead();
  const { id } = await join(team, "Ann", "ann@example.com", "lead");
  await team.db.user.update({ where: { id }, data: { excluded: true } });
  await team.lead.call("DELETE", `/people/${id}`);
  await join(team, "Ann Lee", "Ann@Example.com");
  expect((await team.lead.get("/people")).people).toContainEqual(
    expect.objectContaining({ id, name: "Ann Lee", role: "reviewer", excluded: true }),
  );
  await expectRefusal(join(team, "Someone", "ann@example.com", "lead"), 409, "taken");
});

test("names clash that differ only in case, Unicode form or spacing", async () => {
  const team = await teamOfLead();
  await team.add("Zoé Weiß");
  for (const name of ["zoé weiß", "ZOÉ WEISS", "Zoe\u0301 Weiß", "Ｚoé Weiß", "Zoé \u00a0Weiß", "ZoéWeiß"]) {
    await expectRefusal(join(team, name, "other@example.com"), 409, "taken");
  }
  await join(team, "Zoe Weiß", "other@example.com");
});

test("of two who ask for one name at once, one gets it", async () => {
  const team = await teamOfLead();
  const tries = await Promise.allSettled(["Ann", "ann"].map((name, n) => join(team, name, `${n}@example.com`)));
  expect(tries.map(({ reason }) => reason?.code ?? "joined").sort()).toEqual(["joined", "taken"]);
});
