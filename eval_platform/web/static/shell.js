// Small comforts for every page. Only the labelling page needs scripts in order to work.

document.addEventListener("click", ({ target }) => {
  for (const menu of document.querySelectorAll("details.menu[open]")) {
    if (!menu.contains(target)) menu.open = false;
  }
  if (target.closest("[data-back]")) history.back();
});

document.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  for (const menu of document.querySelectorAll("details.menu[open]")) menu.open = false;
});

document.addEventListener("change", ({ target }) => {
  if (target.matches("form[data-autosubmit] :is(select, [type=checkbox])")) target.form.requestSubmit();
});

// On a phone the tabs scroll sideways.
const tab = document.querySelector(".tabs [aria-current]");
if (tab) tab.parentElement.scrollLeft = tab.offsetLeft - (innerWidth - tab.offsetWidth) / 2;

document.addEventListener("keydown", ({ key, target }) => {
  const day = { ArrowLeft: target.previousElementSibling, ArrowRight: target.nextElementSibling }[key];
  if (target.matches(".point") && day?.matches(".point")) day.focus();
});
