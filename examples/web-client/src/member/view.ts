import type { View } from "../ui/navigation.ts";
import { signedInView } from "../ui/signed-in.ts";
import { createSandboxMember, session } from "./api.ts";
import { contractCard, type Invite } from "./contract.ts";
import { reviewCard } from "./review.ts";
import { shopCard } from "./shop.ts";

export function memberView(invite: Invite): View {
  return signedInView({ session, label: (t) => t.signIn.member, request: createSandboxMember }, () => [
    shopCard(),
    contractCard(invite),
    reviewCard(),
  ]);
}
