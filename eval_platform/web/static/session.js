// Pointing at a verdict leaves only its own turns outlined.

function narrowTo(verdict) {
  const cites = verdict?.dataset.cites.split(" ");
  for (const turn of document.querySelectorAll(".turn.cited")) {
    turn.classList.toggle("aside", Boolean(cites) && !cites.includes(turn.dataset.turn));
  }
}

for (const verdict of document.querySelectorAll("[data-cites]")) {
  for (const event of ["mouseenter", "focusin"]) verdict.addEventListener(event, () => narrowTo(verdict));
  for (const event of ["mouseleave", "focusout"]) verdict.addEventListener(event, () => narrowTo(null));
}

const sizes = new ResizeObserver((columns) => {
  for (const { target } of columns) target.style.setProperty("--height", `${target.offsetHeight}px`);
});
for (const column of document.querySelectorAll(".session > *")) sizes.observe(column);

// Going back keeps the list's filters.
document.querySelector("a.back").addEventListener("click", (event) => {
  const cameFromList = document.referrer.split("?")[0] === event.currentTarget.href;
  if (cameFromList && !(event.metaKey || event.ctrlKey)) {
    event.preventDefault();
    location.href = document.referrer;
  }
});
