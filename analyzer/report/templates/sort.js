// A click on a header sorts its table, and another reverses it. Unknown values stay last.
const byName = new Intl.Collator(undefined, { numeric: true }).compare;

function sortBy(header) {
  const body = header.closest("table").tBodies[0];
  const numeric = header.classList.contains("number");
  const was = header.getAttribute("aria-sort");
  const down = was ? was === "ascending" : numeric;
  const keyed = [...body.rows].map((row) => {
    const cell = row.cells[header.cellIndex];
    return { row, key: numeric ? parseFloat(cell.dataset.value) : cell.textContent };
  });
  keyed.sort((a, b) => {
    const unknown = Number.isNaN(a.key) - Number.isNaN(b.key);
    return unknown || (numeric ? a.key - b.key : byName(a.key, b.key)) * (down ? -1 : 1);
  });
  body.append(...keyed.map(({ row }) => row));
  for (const other of header.parentElement.cells) other.removeAttribute("aria-sort");
  header.setAttribute("aria-sort", down ? "descending" : "ascending");
}

for (const header of document.querySelectorAll("thead th")) {
  const button = document.createElement("button");
  button.append(...header.childNodes);
  button.addEventListener("click", () => sortBy(header));
  header.append(button);
}

// Paper cannot scroll, so a wide table is shrunk to fit the narrowest usual page.
const PAPER_WIDTH = 660;
const tables = [...document.querySelectorAll("table")];
addEventListener("beforeprint", () => {
  for (const table of tables) {
    table.style.cssText = "width: min-content; min-width: 0";
    table.style.cssText = `zoom: ${Math.min(1, PAPER_WIDTH / table.offsetWidth)}`;
  }
});
addEventListener("afterprint", () => tables.forEach((table) => table.removeAttribute("style")));
