"use strict";
const root = document.documentElement;
const pages = [...document.querySelectorAll("body > header, article > header, .step")];
const edge = 8;

// Goes to the next page that starts below the window's top edge, or the last one above it.
function turn(forwards) {
  const ahead = pages.filter((page) => page.getBoundingClientRect().top * (forwards ? 1 : -1) > edge);
  const page = forwards ? ahead.find((each) => each !== pages[0]) : ahead.at(-1);
  if (!page) return;
  page.scrollIntoView();
  history.replaceState(null, "", "#" + page.id);
  document.activeElement.blur();
  page.querySelector(".reveal > summary")?.focus({ preventScroll: true });
}

function switchTheme() {
  const dark = getComputedStyle(root).colorScheme === "dark";
  root.className = dark ? "light" : "dark";
}

addEventListener("keydown", (event) => {
  const modified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
  if (modified || !["ArrowLeft", "ArrowRight"].includes(event.key)) return;
  event.preventDefault();
  turn(event.key === "ArrowRight");
});

// An answer tends to open below the window's edge.
for (const summary of document.querySelectorAll(".reveal > summary")) {
  const details = summary.parentElement;
  summary.onclick = (event) => {
    event.preventDefault();
    details.open = !details.open;
    details.scrollIntoView({ block: "nearest" });
  };
}

const pager = document.getElementById("pager");
const [back, contents, next, theme] = pager.children;
back.onclick = () => turn(false);
contents.onclick = () => pages[0].scrollIntoView();
next.onclick = () => turn(true);
theme.onclick = switchTheme;
for (const part of document.querySelectorAll("#pager, .keys")) part.hidden = false;

// Paper cannot be opened.
let folded = [];
addEventListener("beforeprint", () => {
  folded = [...document.querySelectorAll("details:not([open])")];
  for (const details of folded) details.open = true;
});
addEventListener("afterprint", () => {
  for (const details of folded) details.open = false;
});
