// Sorts and filters the tables, and reads out the points of figures. The page reads as well without it.
// @ts-check

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @returns {HTMLElementTagNameMap[Tag]}
 */
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

/** Once rows are out of their groups, each must show its own group's name. @param {HTMLTableElement} table */
const markMixed = table => table.classList.toggle("mixed", table.querySelector("[aria-sort], tr[hidden]") !== null);

/** @param {HTMLTableElement} table */
function sortByTitles(table) {
  const body = table.tBodies[0], rows = [...body.rows], titles = [...table.rows[0].cells];
  /** @param {HTMLElement} cell */
  const number = cell => parseFloat(cell.dataset.value ?? cell.textContent.replaceAll(",", ""));
  titles.forEach((title, column) => {
    const sort = () => {
      const order = { none: "ascending", ascending: "descending" }[title.ariaSort ?? "none"];
      const sign = order === "ascending" ? 1 : -1;
      /** @type {(a: HTMLElement, b: HTMLElement) => number} */
      const compare = title.classList.contains("name")
        ? (a, b) => sign * a.textContent.localeCompare(b.textContent, "en", { numeric: true })
        // What is unknown comes last in both directions.
        : (a, b) => Number(isNaN(number(a))) - Number(isNaN(number(b))) || sign * (number(a) - number(b)) || 0;
      titles.forEach(other => other.removeAttribute("aria-sort"));
      if (order) title.setAttribute("aria-sort", order);
      body.append(...(order ? [...rows].sort((a, b) => compare(a.cells[column], b.cells[column])) : rows));
      markMixed(table);
    };
    title.tabIndex = 0;
    title.onclick = sort;
    title.onkeydown = event => { if (event.key === "Enter") sort(); };
  });
}

/** A word that is some row's whole name picks only that name. @param {HTMLTableElement} table */
function addFilter(table) {
  /** Without the marks, which a reader may type or not. @param {string} name */
  const plain = name => name.toLowerCase().replace(/\(not exact\)|[†‡]/g, "").trim();
  const rows = [...table.tBodies[0].rows];
  const names = rows.map(row => [...row.querySelectorAll(".name")].map(cell => plain(cell.textContent)));
  const box = make("input", { type: "search", placeholder: "Filter rows", ariaLabel: "Filter rows" });
  const shown = make("span", { className: "shown", ariaLive: "polite" });
  const filter = () => {
    const query = plain(box.value), all = names.flat();
    const words = all.includes(query) ? [query] : query.split(/\s+/);
    /** @type {(word: string) => (name: string) => boolean} */
    const matches = word => all.includes(word) ? name => name === word : name => name.includes(word);
    rows.forEach((row, place) => { row.hidden = !words.every(word => names[place].some(matches(word))); });
    const hidden = rows.filter(row => row.hidden).length;
    shown.textContent = query && `The filter “${query}” hides ${hidden} of ${rows.length} rows.`;
    markMixed(table);
  };
  box.oninput = filter;
  // After Back, a browser fills the box again without an event, and only once the page shows.
  addEventListener("pageshow", () => setTimeout(filter));
  table.parentElement?.before(box, shown);
}

/** Keeps the names in view, and says when columns are out of it. @param {HTMLTableElement} table */
function showOverflow(table) {
  const frame = /** @type {HTMLElement} */ (table.parentElement);
  const more = make("p", { className: "more", textContent: "More columns →" });
  const update = () => {
    table.style.setProperty("--first-column", `${table.rows[0].cells[0].offsetWidth}px`);
    more.hidden = frame.scrollWidth <= frame.clientWidth + 1;
    more.textContent = frame.scrollLeft + frame.clientWidth + 1 < frame.scrollWidth ? "More columns →" : "← More columns";
  };
  frame.before(more);
  frame.onscroll = update;
  new ResizeObserver(update).observe(frame);
}

/** A tap chooses the nearest point, and the arrow keys the next. @param {SVGSVGElement} figure */
function readPoints(figure) {
  const points = [...figure.querySelectorAll("title")].map(title => /** @type {Element} */ (title.parentElement));
  const reading = make("p", { className: "reading", ariaLive: "polite" });
  let chosen = -1;
  /** @param {number} place */
  const choose = place => {
    points[chosen]?.classList.remove("chosen");
    chosen = (place + points.length) % points.length;
    points[chosen].classList.add("chosen");
    reading.textContent = points[chosen].textContent;
  };
  figure.onclick = event => {
    const boxes = points.map(point => point.getBoundingClientRect());
    const distances = boxes.map(box => Math.hypot(box.x + box.width / 2 - event.x, box.y + box.height / 2 - event.y));
    choose(distances.indexOf(Math.min(...distances)));
  };
  figure.onkeydown = event => {
    const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
    if (step) { choose(chosen + step); event.preventDefault(); }
  };
  figure.tabIndex = 0;
  figure.after(reading);
}

const LONGEST_UNFILTERED = 10;
for (const table of document.querySelectorAll("table")) {
  sortByTitles(table);
  if (table.tBodies[0].rows.length > LONGEST_UNFILTERED && !table.closest(".lead")) addFilter(table);
  showOverflow(table);
}
document.querySelectorAll("svg").forEach(picture => picture.closest("figure") && readPoints(picture));
addEventListener("beforeprint", () => document.querySelectorAll("details").forEach(fold => { fold.open = true; }));
