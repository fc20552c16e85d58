import { moment } from "../language/format.ts";
import { element } from "../ui/dom.ts";
import type { View } from "../ui/navigation.ts";
import { listPromotions, type Promotion } from "./api.ts";
import { badge, listCard } from "./list.ts";

export function contractsCard(): View {
  return listCard<Promotion>({
    title: (t) => t.contracts.title,
    empty: (t) => t.contracts.empty,
    load: listPromotions,
    summary: ({ title, status, completedAt }) => [
      element("strong", {}, title),
      " ",
      badge((t) => t.contracts.status[status], status === "applied" ? "success" : ""),
      " ",
      completedAt ? moment(completedAt) : "",
    ],
    details: ({ contractId, employeeId }) => [
      (t) => `${t.facts.contractId} ${contractId ?? "…"}`,
      (t) => `${t.facts.employeeId} ${employeeId}`,
    ],
    commands: [],
  });
}
