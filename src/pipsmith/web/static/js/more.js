// A phone shows no scroll bar, so a board that goes on below the fold has a button that leads there.
const MARGIN_PX = 14;
const PAGE = 0.8;
const board = document.getElementById("board");

function markMore() {
  const hidden = board.scrollHeight - board.clientHeight;
  if (hidden > MARGIN_PX) document.body.dataset.more = hidden - board.scrollTop > MARGIN_PX ? "below" : "above";
  else delete document.body.dataset.more;
}
for (const name of ["scroll", "click"]) board.addEventListener(name, markMore);
document.addEventListener("shown", markMore);
new ResizeObserver(markMore).observe(board);

document.addEventListener("click", ({ target }) => {
  if (!target.closest("[data-scrolls]")) return;
  const top = document.body.dataset.more === "below" ? board.scrollTop + board.clientHeight * PAGE : 0;
  board.scrollTo({ top, behavior: matchMedia("(prefers-reduced-motion)").matches ? "instant" : "smooth" });
});
