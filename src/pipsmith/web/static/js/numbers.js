// Numbers as people paste them. A number field alone drops a typeset minus sign and keeps the rest.
// This follows core/pasted.py, as the field changes the text before the server can see it.

const DIGIT = /\p{Nd}/u;

/** Every script's digits run from 0 to 9 in order. */
function digitValue(digit) {
  let before = 0;
  while (DIGIT.test(String.fromCodePoint(digit.codePointAt(0) - before - 1))) before += 1;
  return before % 10;
}

export const plain = (text) =>
  text
    .replace(/\p{Default_Ignorable_Code_Point}/gu, "")
    .replace(/(?<before>\p{Nd})(?=[\u00b2\u00b3\u00b9\u2070-\u2089])/gu, "$<before>^")
    .normalize("NFKC")
    .replace(/[\u02d7\u2010\u2012-\u2015\u2212\u2796]/g, "-")
    .replace(/[\u060c\u3001]/g, ",")
    .replace(/\p{Nd}/gu, digitValue);

document.addEventListener("beforeinput", (event) => {
  if (!event.target.matches("[type=number]") || !event.cancelable || !event.data) return;
  const text = plain(event.data);
  if (text === event.data) return;
  event.preventDefault();
  // The field would keep the digits of anything else, and so make another number of it.
  if (/^\s*[-+]?[\d.]*\s*$/.test(text)) document.execCommand("insertText", false, text.trim());
});
