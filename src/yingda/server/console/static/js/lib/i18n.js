// English text is its own key. `zh.js` has the Chinese for each.
import chinese from "./zh.js";

const preferred = navigator.languages.find((tag) => /^(zh|en)\b/.test(tag)) ?? "en";
export const language = localStorage.getItem("yingda.language") ?? preferred.slice(0, 2);
export const locale = language === "zh" ? "zh-CN" : "en-GB";

export function t(english, values = {}) {
  const text = language === "zh" && Object.hasOwn(chinese, english) ? chinese[english] : english;
  return text.replace(/\{(\w+)\}/g, (whole, name) => values[name] ?? whole);
}

export function switchLanguage() {
  localStorage.setItem("yingda.language", language === "zh" ? "en" : "zh");
  location.reload();
}
