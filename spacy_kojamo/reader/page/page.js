"use strict";
const { words, families } = JSON.parse(document.getElementById("data").textContent);
const slider = document.getElementById("level");
const card = document.getElementById("card");
const main = document.querySelector("main");
let openWord = null;

// Everything from the text goes in as text nodes, never as HTML.
function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.filter(Boolean));
  return node;
}

function levelName(level) {
  return level === 0 ? "입문" : level === 7 ? "6급+" : `${level}급`;
}

function setLevel() {
  const level = Number(slider.value);
  document.body.dataset.level = level;
  document.querySelector("output").textContent = levelName(level);
  slider.setAttribute("aria-valuetext", levelName(level));
}

// Tab stops at the marked words only. In a book this is slow, so it waits for the slider's release.
function setTabStops() {
  for (let level = 1; level <= 7; level++) {
    const marked = level > Number(slider.value);
    const group = main.querySelectorAll(`.l${level}`);
    if (group.length && group[0].hasAttribute("tabindex") !== marked) {
      for (const word of group) {
        if (marked) Object.assign(word, { tabIndex: 0, role: "button" });
        else ["tabindex", "role"].forEach((name) => word.removeAttribute(name));
      }
    }
  }
}

function characterRow([hanja, meaning, reading, english], word) {
  const family = families[hanja].filter(([, spelling]) => spelling !== word).slice(0, 5);
  return element("div", { className: "character" },
    element("span", { className: "han" }, hanja),
    element("div", {}, `${meaning ?? ""} ${reading} `, element("span", { lang: "en" }, english)),
    element("small", {}, family.map(([form, spelling]) => `${form}(${spelling})`).join(", ")));
}

function choices(word) {
  const pairs = (word.dataset.a ?? "").split(" ").filter(Boolean).map((pair) => pair.split(":"));
  const doubtful = word.classList.contains("doubt");
  if (pairs.length < 2 && !doubtful) return null;
  const shares = pairs.map(([hanja, share]) => `${hanja} ${Math.round(share * 100)}%`).join(" · ");
  return element("p", { className: doubtful ? "doubt-note" : "help" },
    `${doubtful ? "확실하지 않음 (uncertain)" : "후보 (alternatives)"}: ${shares}`);
}

function showCard(word) {
  closeCard();
  const [lemma, hanja, level, definition, english, easier, source, characters] = words[word.dataset.n];
  const mark = word.classList.contains("doubt") ? "?" : "";
  card.replaceChildren(...[
    element("button", { ariaLabel: "닫기 (close)", onclick: closeCard }, "×"),
    element("h3", { id: "card-title" }, `${lemma} `,
      element("span", { className: "han" }, hanja + mark), " ", element("small", {}, levelName(level))),
    definition && element("p", {}, definition),
    english && element("p", { lang: "en" }, english),
    easier && element("p", {}, element("small", {}, "쉬운 말: "), easier),
    choices(word),
    ...characters.map((character) => characterRow(character, hanja)),
    source && element("p", {}, element("small", {}, source)),
  ].filter(Boolean));
  openWord = word;
  word.classList.add("open");
  card.hidden = false;
  placeCard();
  card.focus({ preventScroll: true });
  // On a phone the card is a sheet at the bottom, which must not hide its word.
  const hidden = word.getBoundingClientRect().bottom + 16 - card.getBoundingClientRect().top;
  if (card.offsetWidth >= document.documentElement.clientWidth && hidden > 0) scrollBy(0, hidden);
}

function placeCard() {
  if (!openWord) return;
  const box = openWord.getBoundingClientRect();
  const [width, height] = [card.offsetWidth, card.offsetHeight];
  const fitsBelow = box.bottom + height + 16 < innerHeight;
  const fitsAbove = box.top - height - 24 > 0;
  let [left, top] = [box.left, fitsBelow ? box.bottom + 8 : box.top - height - 16];
  if (!fitsBelow && !fitsAbove) {
    left = box.right + width + 24 < innerWidth ? box.right + 8 : box.left - width - 8;
    top = innerHeight - height - 8;
  }
  card.style.left = `${Math.max(8, Math.min(left, innerWidth - width - 24))}px`;
  card.style.top = `${top}px`;
}

function closeCard() {
  if (card.contains(document.activeElement)) openWord?.focus({ preventScroll: true });
  openWord?.classList.remove("open");
  openWord = null;
  card.hidden = true;
}

document.addEventListener("click", ({ target }) => {
  const word = target.closest("ruby");
  if (word && word !== openWord) showCard(word);
  else if (!card.contains(target)) closeCard();
});
document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" || event.key === "Tab") closeCard();
  else if ((event.key === "Enter" || event.key === " ") && event.target.matches("ruby")) {
    event.preventDefault();
    showCard(event.target);
  }
});
addEventListener("scroll", placeCard, { passive: true });
addEventListener("resize", placeCard);
slider.addEventListener("input", setLevel);
slider.addEventListener("change", setTabStops);
document.getElementById("theme").addEventListener("click", () => {
  const root = document.documentElement.dataset;
  const dark = root.theme ? root.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.theme = dark ? "light" : "dark";
});
setLevel();
setTabStops();
