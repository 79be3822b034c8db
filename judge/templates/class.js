// Sorts and filters the table of students. The view is stored in the URL's fragment, so that Back
// and Reload restore it.
const table = document.querySelector("#students table");
const rows = [...table.tBodies[0].rows];
const headings = [...table.tHead.rows[0].cells];
const searchInput = document.querySelector("#search");
const verdictSelect = document.querySelector("#verdict");
const subsetButton = document.querySelector("#subset");
const shownOutput = document.querySelector("#shown");
// The links that select a subset of the rows, by name. `data-rows` lists the row indexes.
const subsetLinks = new Map([...document.querySelectorAll("[data-subset]")].map((link) => [link.dataset.subset, link]));
const view = new URLSearchParams(location.hash.slice(1));
// Letters that Unicode does not decompose into a base letter and an accent.
const BASE_LETTERS = { ø: "o", ł: "l", đ: "d", ı: "i", ß: "ss", æ: "ae" };
let searchKeys = null;

// Returns `text` in lower case, without accents.
function normalizeText(text) {
  const unaccented = text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  return unaccented.replace(/[øłđıßæ]/g, (letter) => BASE_LETTERS[letter]);
}

function updateView(changes) {
  for (const [name, value] of Object.entries(changes)) view.set(name, value);
  history.replaceState(null, "", `#${view}`);
}

function sortRows() {
  const column = Number.parseInt(view.get("sort"), 10);
  const heading = headings[column];
  if (!heading) return;
  const isNumeric = heading.classList.contains("number");
  const keys = new Map(rows.map((row) => [row, getSortKey(row.cells[column], isNumeric)]));
  const compare = isNumeric ? (a, b) => a - b : new Intl.Collator(undefined, { numeric: true }).compare;
  const sign = view.get("order") === "descending" ? -1 : 1;
  headings.forEach((other) => other.removeAttribute("aria-sort"));
  heading.setAttribute("aria-sort", sign === 1 ? "ascending" : "descending");
  table.tBodies[0].replaceChildren(...[...rows].sort((a, b) => sign * compare(keys.get(a), keys.get(b))));
}

// In a numeric column, a cell without a number sorts below 0.
function getSortKey(cell, isNumeric) {
  const text = cell.textContent.trim();
  if (!isNumeric) return text;
  const value = Number.parseFloat(text.replaceAll(",", ""));
  return Number.isNaN(value) ? -1 : value;
}

// Shows the rows that match the verdict, the subset and every word of the search text.
function filterRows() {
  const words = normalizeText(searchInput.value).match(/[\p{L}\p{N}]+/gu) ?? [];
  if (words.length > 0) searchKeys ??= rows.map((row) => normalizeText(row.querySelector("a").textContent));
  const subsetLink = subsetLinks.get(view.get("subset"));
  const subset = subsetLink && new Set(subsetLink.dataset.rows.split(" ").map(Number));
  rows.forEach((row, index) => {
    const isShown =
      words.every((word) => searchKeys[index].includes(word)) &&
      (verdictSelect.value === "" || row.dataset.status === verdictSelect.value) &&
      (!subset || subset.has(index));
    row.hidden = !isShown;
  });
  subsetButton.hidden = !subset;
  subsetButton.textContent = subsetLink?.dataset.subset ?? "";
  const shownCount = rows.filter((row) => !row.hidden).length;
  shownOutput.textContent = shownCount === rows.length ? "" : `${shownCount} of ${rows.length} shown`;
}

function sortByColumn(column) {
  const isAscending = headings[column].getAttribute("aria-sort") === "ascending";
  updateView({ sort: column, order: isAscending ? "descending" : "ascending" });
  sortRows();
}

// Shows exactly the subset `name`, or every row if `name` is empty.
function selectSubset(name) {
  searchInput.value = verdictSelect.value = "";
  updateView({ subset: name, find: "", verdict: "" });
  filterRows();
  document.querySelector("#students").scrollIntoView();
}

function restoreView() {
  searchInput.value = view.get("find") ?? "";
  verdictSelect.value = view.get("verdict") ?? "";
  if (verdictSelect.selectedIndex < 0) verdictSelect.selectedIndex = 0;
  sortRows();
  filterRows();
}

// A heading becomes a button by its role, because Chromium does not repeat a <button> on printed pages.
headings.forEach((heading, column) => {
  const control = heading.firstElementChild;
  control.setAttribute("role", "button");
  control.tabIndex = 0;
  control.onclick = () => sortByColumn(column);
  control.onkeydown = (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    sortByColumn(column);
  };
});
for (const [name, link] of subsetLinks) {
  link.href = "#students";
  link.onclick = (event) => {
    event.preventDefault();
    selectSubset(name);
  };
}
subsetButton.onclick = () => selectSubset("");
searchInput.oninput = verdictSelect.onchange = () => {
  updateView({ find: searchInput.value, verdict: verdictSelect.value });
  filterRows();
};
for (const status of [...new Set(rows.map((row) => row.dataset.status))].sort()) verdictSelect.add(new Option(status));
document.querySelector(".filters").hidden = false;
restoreView();
