// The router gives its reasons in English. Those that are known here are shown in the page's language.
import { t } from "../lib/i18n.js";

const WITH_VALUES = [
  [/^matched with the template (.+)$/s, (value) => t("matched with the template {value}", { value })],
  [/^matched with a score of (.+)$/, (value) => t("matched with a score of {value}", { value })],
  [/^a passage scored (.+)$/, (value) => t("a passage scored {value}", { value })],
  [/^like its sample sentences, at (.+)$/, (value) => t("like its sample sentences, at {value}", { value })],
  [
    /^the reply to a pending question about (.+)$/,
    (value) => t("the reply to a pending question about {value}", { value }),
  ],
];
const PLAIN = new Map([
  ["no skill or agent matched", t("no skill or agent matched")],
  ["no passage was relevant enough", t("no passage was relevant enough")],
  ["a question that no document answers", t("a question that no document answers")],
  ["it takes whatever no skill does", t("it takes whatever no skill does")],
  ["the model called it", t("the model called it")],
  ["the user confirmed", t("the user confirmed")],
  ["the user cancelled the pending question", t("the user cancelled the pending question")],
]);

export function explainReason(reason) {
  const [pattern, word] = WITH_VALUES.find(([each]) => each.test(reason)) ?? [];
  return pattern ? word(pattern.exec(reason)[1]) : (PLAIN.get(reason) ?? reason);
}
