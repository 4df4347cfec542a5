// Keeps the reader's place. Without this script, every link still leads to its target.
const card = document.getElementById("part:card"), menu = document.querySelector("nav");
const links = [...document.querySelectorAll("a[href]")];
let opener;

// A symbol, a hypothesis or a fact is shown on a card, and the page stays where it is.
function recall(entry, link) {
  const copy = entry.cloneNode(true);
  copy.removeAttribute("id");
  card.querySelector("dl").replaceChildren(copy);
  if (!card.contains(link) && link.isConnected) {
    opener = link;
    card.classList.toggle("above", link.getBoundingClientRect().top > innerHeight / 2);
  }
  card.togglePopover(true);
  card.focus({ preventScroll: true });
}

addEventListener("click", event => {
  const link = event.target.closest("a[href], [data-to]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const target = document.getElementById(link.dataset.to ?? link.getAttribute("href").slice(1));
  if (target.matches(".entry")) {
    event.preventDefault();
    return recall(target, link);
  }
  history.replaceState({ y: scrollY, link: links.indexOf(card.contains(link) ? opener : link) }, "");
  card.togglePopover(false);
  menu.togglePopover(false);
});

// On Back, Chromium goes to the earlier fragment, not to where the reader had scrolled from there.
addEventListener("popstate", ({ state }) => state && setTimeout(() => {
  links[state.link]?.focus({ preventScroll: true });
  scrollTo(0, state.y);
}));
