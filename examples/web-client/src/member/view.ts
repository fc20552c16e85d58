import type { Outcome } from "../api/outcome.ts";
import type { View } from "../ui/navigation.ts";
import { signedInView } from "../ui/signed-in.ts";
import { createSandboxMember, session, signInSandboxMember } from "./api.ts";
import { contractCard, type Invite } from "./contract.ts";
import { rememberedMember, rememberMember } from "./device.ts";
import { reviewCard } from "./review.ts";
import { shopCard } from "./shop.ts";

export function memberView(invite: Invite): View {
  return signedInView({ session, label: (t) => t.signIn.member, request: signIn }, () => [
    shopCard(),
    contractCard(invite),
    reviewCard(),
  ]);
}

/** Signs in as the same member as before, unless the server does not know them. */
async function signIn(): Promise<Outcome<{ token: string }>> {
  const id = rememberedMember();
  if (id !== null) {
    const again = await signInSandboxMember(id);
    if (again.type !== "problem" || again.problem.action !== "FIX_REQUEST") return again;
  }
  const created = await createSandboxMember();
  if (created.type === "success") rememberMember(created.data.id);
  return created;
}
