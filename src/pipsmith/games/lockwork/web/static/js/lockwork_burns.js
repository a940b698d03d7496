// Cards are picked for nothing, and one button burns them all. The server gives prices and limits.
import { tell } from "./api.js";

const board = document.getElementById("board");
/** Ids, with one entry for each copy. */
let picked = [];

const stacks = () => [...board.querySelectorAll("[data-burns]")];
const stackOf = (item) => stacks().find((each) => each.dataset.burns === item);
const copiesPicked = (stack) => picked.filter((item) => item === stack.dataset.burns).length;
const isCard = (stack) => !stack.closest(".gear-row");
const limits = () => board.querySelector(".furnace").dataset;

function againstPicking(stack) {
  const { totals, spare, noMore, noSpare } = limits();
  if (picked.length >= JSON.parse(totals).length) return noMore;
  if (isCard(stack) && picked.map(stackOf).filter(isCard).length >= Number(spare)) return noSpare;
  return "";
}

/** A press picks one more copy. When no more can be picked, it puts them all back. */
function press(stack) {
  const copies = copiesPicked(stack);
  const objection = againstPicking(stack);
  if (!objection && copies < Number(stack.dataset.stack)) picked.push(stack.dataset.burns);
  else if (copies) picked = picked.filter((item) => item !== stack.dataset.burns);
  else tell(objection);
}

function show() {
  const burn = document.querySelector("#actions [data-key=burn]");
  if (!burn) picked = [];
  document.body.toggleAttribute("data-burning", picked.length > 0);
  for (const stack of stacks()) {
    stack.ariaPressed = String(copiesPicked(stack) > 0);
    stack.style.setProperty("--picked", `"${copiesPicked(stack)}/${stack.dataset.stack}"`);
  }
  if (!picked.length) return burn?.removeAttribute("data-moves");
  const [total, next] = JSON.parse(limits().totals).slice(picked.length - 1);
  const what = picked.length > 1 ? `these ${picked.length}` : stackOf(picked[0]).dataset.name;
  burn.dataset.moves = JSON.stringify(picked.map((item) => `burn ${item}`));
  burn.querySelector("[data-burned]").textContent = `Burn ${what}`;
  burn.querySelector("small").textContent = `for ${total} Cut`;
  const more = next === undefined ? "" : `. One more costs ${next - total}`;
  board.querySelector("[data-tally]").textContent = `${picked.length} picked${more}`;
}

document.addEventListener("click", ({ target }) => {
  const stack = target.closest("[data-burns]");
  if (stack) press(stack);
  else if (target.closest("[data-keeps]")) picked = [];
  else return;
  show();
});
document.addEventListener("moved", () => {
  picked = [];
  show();
});
// A lesson that turns a burn down goes on to speak of the wares.
document.addEventListener("judged", () => {
  picked = [];
  board.querySelector("[name=trade][value=buy]")?.click();
});
document.addEventListener("shown", show);
