import { sendSandboxContract } from "./admin/api.ts";
import { adminView } from "./admin/view.ts";
import { memberView } from "./member/view.ts";
import { sandboxCard } from "./sandbox.ts";
import { element } from "./ui/dom.ts";
import { ignoreDoublePresses } from "./ui/double-press.ts";
import { languageSwitch } from "./ui/language-switch.ts";
import { navigation } from "./ui/navigation.ts";

ignoreDoublePresses();

const { links, outlet } = navigation([
  { hash: "#member", label: (t) => t.member, view: memberView(sendSandboxContract) },
  { hash: "#admin", label: (t) => t.admin, view: adminView() },
]);

document.body.append(
  element("header", {}, element("h1", {}, "Faultbook"), languageSwitch(), links),
  element("main", {}, outlet, sandboxCard()),
);
