// Sorts and filters the tables. The page reads as well without it.
for (const table of document.querySelectorAll("table")) {
  const body = table.tBodies[0], rows = [...body.rows], titles = [...table.tHead.rows[0].cells];
  let query = "";
  // Once rows are out of their groups, each must show its own group's name.
  const markMixed = () => table.classList.toggle("mixed", query !== "" || titles.some(title => title.hasAttribute("aria-sort")));
  const number = cell => parseFloat(cell.dataset.value ?? cell.textContent.replaceAll(",", ""));

  titles.forEach((title, column) => {
    const sort = () => {
      const order = { null: "ascending", ascending: "descending" }[title.getAttribute("aria-sort")];
      const sign = order === "ascending" ? 1 : -1;
      const byName = (a, b) => sign * a.textContent.localeCompare(b.textContent, "en", { numeric: true });
      // What is unknown comes last in both directions.
      const byNumber = (a, b) => isNaN(number(a)) - isNaN(number(b)) || sign * (number(a) - number(b)) || 0;
      const compare = title.classList.contains("name") ? byName : byNumber;
      titles.forEach(other => other.removeAttribute("aria-sort"));
      if (order) title.setAttribute("aria-sort", order);
      body.append(...(order ? [...rows].sort((a, b) => compare(a.cells[column], b.cells[column])) : rows));
      markMixed();
    };
    title.tabIndex = 0;
    title.onclick = sort;
    title.onkeydown = event => { if (event.key === "Enter") sort(); };
  });

  if (rows.length <= 10) continue;
  const filter = Object.assign(document.createElement("input"), { type: "search", placeholder: "Filter rows", ariaLabel: "Filter rows" });
  filter.oninput = () => {
    query = filter.value.trim().toLowerCase();
    for (const row of rows) {
      const names = [...row.querySelectorAll(".name")].map(cell => cell.textContent.toLowerCase()).join(" ");
      row.hidden = !query.split(/\s+/).every(word => names.includes(word));
    }
    markMixed();
  };
  table.parentNode.before(filter);
}
