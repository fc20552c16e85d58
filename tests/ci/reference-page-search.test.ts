import assert from "node:assert/strict";
import { test } from "node:test";

import { scratch } from "../support/cli.ts";
import { type Answer, answersTo, generatePage, useBrowser } from "../support/reference-page.ts";

const open = useBrowser();

const address = generatePage(
  scratch({
    "catalog.yaml": `
format: 1
name: Shop
version: 1.0.0
sources: { AUTH: Sign-in., CONTRACT: Contracts., MEMBER: Profiles., PAYMENT: Payments. }
contextKeys: { limit: number }
retired: [AUTH_TOKEN_OLD]
errors:
  AUTH_TOKEN_EXPIRED: { source: AUTH, surfaces: [MOBILE_APP], action: LOGIN_REQUIRED, messageKey: expired }
  AUTH_TOKEN_INVALID: { source: AUTH, surfaces: [MOBILE_APP], action: LOGIN_REQUIRED, messageKey: auth.token }
  CONTRACT_NOT_FOUND: { source: CONTRACT, surfaces: [MOBILE_APP], action: FIX_REQUEST, messageKey: contract.not_found }
  CONTRACT_UNSIGNED: { source: CONTRACT, surfaces: [MOBILE_APP], action: FIX_REQUEST, messageKey: contract.unsigned }
  MEMBER_LIMIT: { source: MEMBER, surfaces: [MOBILE_APP], action: CONTACT_SUPPORT, messageKey: member.limit, messageArgContextKeys: [name, limit] }
  PAYMENT_DECLINED: { source: PAYMENT, surfaces: [MOBILE_APP], action: FIX_REQUEST, messageKey: payment.failed }
  PAYMENT_FAILED: { source: PAYMENT, surfaces: [MOBILE_APP], action: RETRY, messageKey: payment.failed }
  PAYMENT_PENDING: { source: PAYMENT, surfaces: [MOBILE_APP], action: RETRY, messageKey: payment.pending }
  PAYMENT_PENDING_REVIEW: { source: PAYMENT, surfaces: [MOBILE_APP], action: CONTACT_SUPPORT, messageKey: payment.pending.review }
operations:
  requestReview: { route: POST /members/me/reviews, surfaces: [MOBILE_APP], errors: [MEMBER_LIMIT] }
defaultLocale: en
locales: { en: en.json, ko: ko.json, ja: ja.json }
`,
    "en.json": JSON.stringify({
      "api.error.fallback": "Something went wrong.",
      expired: "Your sign-in has expired. Please sign in again.",
      "auth.token": "Please sign in.",
      "contract.not_found": "We could not find this contract.",
      "contract.unsigned": "Please add your signature.",
      "member.limit": "{name} can't ask for more than {limit, plural, one {# review} other {# reviews}} a week.",
      "payment.failed": "Something went wrong with your card.",
      "payment.pending": "Your payment is still being processed. Please check again in a moment.",
      "payment.pending.review": "A PAYMENT_DECLINED charge is under review.",
    }),
    "ko.json": JSON.stringify({
      "api.error.fallback": "문제가 생겼어요.",
      "contract.unsigned": "서명을 입력해 주세요.",
      "member.limit": "{name}님은 심사를 {limit}번까지 요청할 수 있어요.",
      "payment.pending": "대기",
    }),
    "ja.json": JSON.stringify({
      "contract.not_found": "不明",
      "member.limit": "{name}さんは審査を{limit}回まで申請できます。",
    }),
  }),
);

const CHATTER =
  "Hello, I have been a customer for many years, and yesterday evening I wanted to buy some coins " +
  "on my phone as I always do, but this time nothing came of it. ";

/** Checks that the page's answer to each paste has the `expected` fields. */
async function assertAnswers(pastes: string[], { status = /./, ...expected }: Partial<Omit<Answer, "status">> & { status?: RegExp }): Promise<void> {
  const page = await open(address);
  for (const [index, answer] of (await answersTo(page, pastes)).entries()) {
    const paste = pastes[index]?.slice(0, 300);
    assert.deepEqual({ paste, ...answer }, { paste, ...answer, ...expected });
    assert.match(answer.status, status, paste);
  }
  await page.close();
}

const exactly = (code: string) => ({ opened: code, exact: [code] });
const closest = (code: string) => ({ opened: code, exact: [], status: /No exact match/ });

test("a code is found in any case, however a log wrapped it", () =>
  assertAnswers(
    [
      "payment_pending",
      "error_code=payment_pending",
      "failed:\nPAYMENT_PENDING",
      String.raw`failed:\nPAYMENT_PENDING\tat pay()`,
      String.raw`"{\"error_code\":\"Payment_Pending\",\"error_action\":\"FIX_REQUEST\"}"`,
      "\u001b[31mPAYMENT_PENDING\u001b[0m",
      "/failed?reason%3DPAYMENT_PENDING%26a",
      String.raw`_PAYMENT\_PENDING_`,
      "ErrorCode.PAYMENT_PENDING",
      "PAYMENT_PENDING이라고 나와요",
      "ＰＡＹＭＥＮＴ＿ＰＥＮＤＩＮＧ",
      `${CHATTER}It said payment_pending, then "Something went wrong."`,
    ],
    exactly("PAYMENT_PENDING"),
  ));

test("a message key is exact, and the key that it starts with is not", async () => {
  await assertAnswers(["payment.pending.review", "missing text: payment.pending.review."], exactly("PAYMENT_PENDING_REVIEW"));
  await assertAnswers(["payment.pending"], exactly("PAYMENT_PENDING"));
  await assertAnswers(["payment.pending.other"], { opened: undefined, exact: [] });
});

test("a shared key or message is exact for all its errors, unless a code singles one out", async () => {
  await assertAnswers(["payment.failed", "Something went wrong with your card."], {
    exact: ["PAYMENT_DECLINED", "PAYMENT_FAILED"],
    status: /^2 of/,
  });
  await assertAnswers(["key=payment.failed code=PAYMENT_FAILED"], exactly("PAYMENT_FAILED"));
});

test("a name that may be there as a word of a sentence is not exact", async () => {
  await assertAnswers(["expired"], exactly("AUTH_TOKEN_EXPIRED"));
  await assertAnswers(["My coupon expired", "MY COUPON EXPIRED"], { exact: [] });
  await assertAnswers(["A PAYMENT_DECLINED charge is under review."], exactly("PAYMENT_PENDING_REVIEW"));
});

test("a whole message is exact, in any language and with any values", () =>
  assertAnswers(
    [
      "Ada Lovelace can’t ask for more than 1 review a week.",
      "bo cant ask for more than 1,000 reviews a week",
      "Bo can&#39;t ask for more than 2 reviews a week.",
      "MY_TEAM can't ask for more than 2 reviews a week.",
      `Bo can't ask for more than ${"9".repeat(5000)} reviews a week.`,
      "홍길동님은 심사를 3번까지 요청할 수 있어요.",
      "홍길동 님은 심사를 3 번까지 요청할수있어요".normalize("NFD"),
      "山田さんは審査を3回まで申請できます。",
    ],
    exactly("MEMBER_LIMIT"),
  ));

test("a part of a message, or words of it, find the error but are not exact", () =>
  assertAnswers(
    [
      "It says: “Bo can't ask for more than 1,000 reviews a week” (req_1)",
      "ask for more than 12 reviews",
      "Bo can't ask for rnore than 3 reviews a week.",
      "심사를 3번까지 요청",
      "審査を3回まで",
      "week ask",
      "weekly reviews",
      "MemberLimit",
      "POST /members/me/reviews",
      "requestReview",
    ],
    closest("MEMBER_LIMIT"),
  ));

test("a message that was cut off comes before a shorter one inside it", async () => {
  await assertAnswers(["Your sign-in has expired. Please sign in", "ired. Please sign in", "Please sign in ag"], closest("AUTH_TOKEN_EXPIRED"));
  await assertAnswers(["Please sign in."], exactly("AUTH_TOKEN_INVALID"));
  await assertAnswers(["Please sign in", "Your account is locked. Please sign in."], closest("AUTH_TOKEN_INVALID"));
});

test("spacing does not matter", async () => {
  await assertAnswers([`"서명을 입력해주세요."라고 나와요`], closest("CONTRACT_UNSIGNED"));
  await assertAnswers(
    ["서명을입력해 주 세요.", "Pleaseadd your sig\nnature.", String.raw`\uc11c\uba85\uc744 입력해 주세요.`],
    exactly("CONTRACT_UNSIGNED"),
  );
});

test("a message of two syllables is found", async () => {
  await assertAnswers(["대기"], exactly("PAYMENT_PENDING"));
  await assertAnswers([`"대기"라고 나와요`, `${CHATTER.repeat(50)}대기${CHATTER.repeat(50)}`], closest("PAYMENT_PENDING"));
  await assertAnswers(["「不明」と表示されます"], closest("CONTRACT_NOT_FOUND"));
});

test("a quoted message comes before one that the words around it resemble", () =>
  assertAnswers(["「不明」でも申請できますか"], closest("CONTRACT_NOT_FOUND")));

test("a message is found in a ticket of any length", async () => {
  const log = Array.from({ length: 10_000 }, (_, line) => `12:00 INFO please check request ${line * 7919} again`).join("\n");
  await assertAnswers(
    [
      `${CHATTER}It says my payment is still being processed. ${CHATTER}`,
      `${log} Your payment is still being processed. Please check again in a moment. ${log}`,
    ],
    closest("PAYMENT_PENDING"),
  );
});

test("an action lists its errors", async () => {
  await assertAnswers(["RETRY", "retry"], { codes: ["PAYMENT_FAILED", "PAYMENT_PENDING"] });
  await assertAnswers(["LOGIN_REQUIRED"], { codes: ["AUTH_TOKEN_EXPIRED", "AUTH_TOKEN_INVALID"], status: /^2 of/ });
});

test("the fallback text gives a note and opens no error", () =>
  assertAnswers(
    [
      "something went wrong",
      `I tried to pay and it says "Something went wrong." Please help`,
      `${CHATTER}Something went wrong. What now?`,
      "문제가생겼어요 라고 떠요",
    ],
    { opened: undefined, exact: [], status: /fallback text/ },
  ));

test("a code that the catalog lacks is named, and opens no error", async () => {
  const unknown = { opened: undefined, exact: [], status: /^Not in this catalog: member_not_found\./i };
  await assertAnswers(["MEMBER_NOT_FOUND", "member_not_found", "12:00 WARN member_not_found"], { ...unknown, codes: [] });
  await assertAnswers([`{"error_code":"MEMBER_NOT_FOUND","message":"We could not find this contract."}`], unknown);
  await assertAnswers(["PAYMENT_PENDIN", "PAYMENT_PENDING_2", "got ORDER_NOT_FOUND"], { opened: undefined, status: /^Not in this catalog/ });
});

test("a retired code gives the note alone", () =>
  assertAnswers(["AUTH_TOKEN_OLD", "code=auth_token_old Please sign in."], {
    codes: [],
    status: /^AUTH_TOKEN_OLD is retired: the server no longer sends it\.$/,
  }));

test("other text finds nothing", () =>
  assertAnswers(["zebra crossing", "???", "%E0%A4 &#99999999;", CHATTER], { codes: [], status: /^No error matches\.$/ }));
