"use strict";
// Draws the listing. Everything from the program goes in as text nodes, never as markup.
const listing = JSON.parse(document.getElementById("listing").textContent);
const hasProfile = "profile_cycles" in listing;
const BUNDLES_PER_PAGE = 2000;
const CONTEXT_LINES = 4;
const HINT = "Point at an operation: blue ones feed it and green ones use it. Point at a source line to find its operations.";

function addElement(parent, tag, className = "", ...children) {
  const element = parent.appendChild(document.createElement(tag));
  if (className) element.className = className;
  element.append(...children);
  return element;
}

const [header, nav, aside, main, footer] =
  ["header", "nav", "aside", "main", "footer"].map(tag => addElement(document.body, tag));
const formatHex = address => address.toString(16);
const roundValue = value => +value.toFixed(2);
const formatShare = cycles => `${(100 * cycles / (listing.profile_cycles || 1)).toFixed(1)}%`;
const formatPosition = item => item.file ? `${item.file}:${item.line}` : `0x${formatHex(item.address)}`;
const formatShortPosition = item => formatPosition(item).split("/").at(-1);
const getGroup = (map, key) => map.get(key) ?? map.set(key, []).get(key);

function shadeByCycles(element, cycles, most) {
  if (cycles) element.style.background = `rgb(255 110 40 / ${0.05 + 0.5 * cycles / most})`;
}

let marked = [];
function addHighlight(className, elements) {
  for (const element of elements.filter(Boolean)) {
    element.classList.add(className);
    marked.push(element);
  }
}
function clearHighlights() {
  for (const element of marked) element.classList.remove("chosen", "producer", "consumer");
  marked = [];
  footer.textContent = HINT;
}

function formatTrips({profile_trips: trips, profile_entries: entries}) {
  if (!trips) return entries ? `no trip in ${entries} entries` : "never ran";
  return `${trips} trips` + (entries ? `, ${roundValue(trips / entries)} per entry` : "");
}

function formatWaits(item) {
  return [[item.profile_system_ram_stalls, "stall cycles for system RAM"],
    [item.profile_icache_stalls, "stall cycles for the instruction cache"],
    [item.profile_dma_wait_cycles, "cycles waiting for DMA"]]
    .filter(([cycles]) => cycles).map(words => words.join(" ")).join("; ");
}

// Returns a function that adds a fact under the title.
function addFactList(section, title) {
  addElement(section, "h2", "", title);
  const list = addElement(section, "dl");
  return (name, text) => { addElement(list, "dt", "", name); addElement(list, "dd", "", text); };
}

function drawNest(section, nest) {
  const addFact = addFactList(section, `Nest of ${nest.depth} loops at ${formatPosition(nest)}`);
  if (nest.verdict) {
    addFact("Cycles", `${nest.profile_cycles}; its operations need at least ${nest.bound}`);
    addFact("Outside", `${Math.round(100 * nest.profile_outside_cycles / nest.profile_cycles)}% of them are outside its innermost loops`);
    addFact("Diagnosis", nest.verdict);
  }
  for (const loop of nest.inner_loops)
    addFact("Inner loop", `0x${formatHex(loop.address)}, ${loop.version}` + (hasProfile ? `: ${formatTrips(loop)}` : ""));
}

function drawFacts(section, title, item) {
  const addFact = addFactList(section, title);
  if (item.version) addFact("Version", item.version);
  if (item.bound_reason) {
    const each = item.iterations_per_trip;
    addFact("II", `${roundValue(item.cycles_per_trip)} cycles per trip${item.caveat ? ", " + item.caveat : ""}` +
      (each > 1 ? `; ${roundValue(item.cycles_per_trip / each)} for each of its ${each} iterations` : ""));
    for (const [name, bound] of [["ResMII", item.resource_bound], ["RecMII", item.recurrence_bound]])
      if (bound) addFact(name, `${roundValue(bound.cycles)}: ${bound.reason}`);
    addFact("Diagnosis", item.verdict);
  }
  const slots = item.ops_by_slot.map(ops => `${Math.round(100 * ops / (item.bundle_count || 1))}%`);
  addFact("Size", `${item.bundle_count} bundles, ${item.bytes} bytes, ${item.ops} operations; slots ${slots.join(" ")} full`);
  addFact("Live registers", Object.entries(item.registers).map(([name, r]) => `${name} ${r.live}/${r.size}`).join(", "));
  if (hasProfile)
    addFact("Profile", `${item.profile_cycles} cycles, ${formatShare(item.profile_cycles)} of the run` +
      (item.profile_trips ? `; ${roundValue(item.profile_cycles / item.profile_trips)} per trip` : ""));
  if ("profile_trips" in item) addFact("Trips", formatTrips(item));
  if (formatWaits(item)) addFact("Memory", formatWaits(item));
}

// What one function's cells and source lines need in order to find each other.
class View {
  constructor(shown) {
    this.shown = shown;
    this.cells = new Map();
    this.users = new Map();
    this.lines = new Map();
    this.opsByLine = new Map();
    this.elementsByAddress = new Map();
    this.nestSections = new Map();
    this.hottest = shown.bundles.reduce((most, bundle) => Math.max(most, bundle.profile_cycles), 1);
    for (const bundle of shown.bundles) {
      // A bundle's cycles are shared among its operations.
      const cycles = bundle.profile_cycles / bundle.slot_lines?.filter(Boolean).length;
      bundle.slot_lines?.forEach((line, slot) => {
        const op = {file: bundle.file, line, address: bundle.address, slot, cycles};
        if (line) getGroup(this.opsByLine, formatPosition(op)).push(op);
      });
      for (const need of bundle.dependences)
        getGroup(this.users, `${need.from}.${need.from_slot}`).push(`${bundle.address}.${need.slot}`);
    }
  }

  drawSource() {
    aside.replaceChildren();
    const sumCycles = ops => ops.reduce((sum, op) => sum + op.cycles, 0);
    const most = [...this.opsByLine.values()].reduce((most, ops) => Math.max(most, sumCycles(ops)), 1);
    const files = new Map();
    for (const [{file, line}] of this.opsByLine.values()) getGroup(files, file).push(line);
    if (!files.size) addElement(aside, "h3", "quiet", "No source lines: compile with -g to get them.");
    for (const [file, numbers] of files) {
      const box = addElement(aside, "div");
      addElement(box, "h3", "", file);
      const last = numbers.reduce((a, b) => Math.max(a, b)) + CONTEXT_LINES;
      const first = Math.max(1, numbers.reduce((a, b) => Math.min(a, b)) - CONTEXT_LINES);
      listing.sources[file].slice(first - 1, last).forEach((text, index) => {
        const key = formatPosition({file, line: first + index}), ops = this.opsByLine.get(key);
        const line = addElement(box, "div", ops && "compiled", text);
        line.dataset.line = first + index;
        this.lines.set(key, line);
        if (!ops) return;
        shadeByCycles(line, sumCycles(ops), most);
        line.onmouseenter = () => addHighlight("chosen", [line, ...ops.map(op => this.cells.get(`${op.address}.${op.slot}`))]);
        line.onmouseleave = clearHighlights;
        line.onclick = () => this.revealAddress(ops[0].address);
      });
    }
  }

  highlightOperation(bundle, slot) {
    const key = `${bundle.address}.${slot}`, needs = bundle.dependences.filter(need => need.slot === slot);
    const line = this.lines.get(formatPosition({...bundle, line: bundle.slot_lines?.[slot]}));
    addHighlight("chosen", [this.cells.get(key), line]);
    addHighlight("producer", needs.map(need => this.cells.get(`${need.from}.${need.from_slot}`)));
    addHighlight("consumer", (this.users.get(key) ?? []).map(user => this.cells.get(user)));
    line?.scrollIntoView({block: "nearest"});
    footer.textContent = [bundle.slots[slot], ...needs.map(need =>
      `${need.register} from ${formatHex(need.from)}${need.carried ? " (loop-carried)" : ""}, latency ${need.latency}`)].join("  \u2022  ");
  }

  drawBundle(table, bundle) {
    const row = addElement(table, "tr");
    if (hasProfile) shadeByCycles(addElement(row, "td", "", bundle.profile_cycles ? formatShare(bundle.profile_cycles) : ""), bundle.profile_cycles, this.hottest);
    for (const text of [formatHex(bundle.address), `${bundle.format ?? "data"} ${bundle.bytes}B`])
      addElement(row, "td", "quiet", text);
    addElement(row, "td", "stall", bundle.stall_causes);
    bundle.slots.forEach((text, slot) => {
      const cell = addElement(row, "td", text === "nop" ? "nop" : "op", text);
      cell.title = bundle.slot_lines?.[slot] ? `line ${bundle.slot_lines[slot]}` : "";
      this.cells.set(`${bundle.address}.${slot}`, cell);
      cell.onmouseenter = () => this.highlightOperation(bundle, slot);
      cell.onmouseleave = clearHighlights;
    });
    if (!this.elementsByAddress.has(bundle.address)) this.elementsByAddress.set(bundle.address, row);
  }

  // A very long function is drawn a part at a time.
  drawBundles(start) {
    const {bundles, loops} = this.shown, part = bundles.slice(start, start + BUNDLES_PER_PAGE);
    const addPageButton = (text, to) => { addElement(addElement(main, "section"), "button", "", text).onclick = () => this.drawBundles(to); };
    this.elementsByAddress.clear();
    main.replaceChildren();
    main.scrollTop = 0;
    drawFacts(addElement(main, "section"), this.shown.name, this.shown);
    for (const nest of this.shown.nests.filter(nest => nest.profile_cycles !== 0)) {
      this.nestSections.set(nest, addElement(main, "section", "nest"));
      drawNest(this.nestSections.get(nest), nest);
    }
    if (start) addPageButton("Earlier bundles", Math.max(0, start - BUNDLES_PER_PAGE));
    let table, current;
    for (const bundle of part) {
      if (!table || bundle.loop !== current) {
        current = bundle.loop;
        const section = addElement(main, "section", "loop" in bundle && "loop");
        for (const loop of loops.filter(loop => loop.address === bundle.address)) {
          drawFacts(section, `${loop.hardware ? "Hardware loop" : "Loop"} at ${formatPosition(loop)}`, loop);
          this.elementsByAddress.set(loop.address, section);
        }
        table = addElement(section, "table");
        const heading = addElement(table, "tr");
        for (const title of [...(hasProfile ? ["share"] : []), "address", "format", "stalls"]) addElement(heading, "th", "", title);
      }
      const titles = table.rows[0];
      for (let slot = titles.querySelectorAll(".slot").length; slot < bundle.slots.length; slot++) addElement(titles, "th", "slot", `slot ${slot}`);
      this.drawBundle(table, bundle);
    }
    if (start + part.length < bundles.length) addPageButton("Later bundles", start + part.length);
  }

  revealAddress(address) {
    if (!this.elementsByAddress.has(address)) this.drawBundles(Math.max(0, this.shown.bundles.findIndex(b => b.address === address)));
    main.scrollTop = this.elementsByAddress.get(address)?.getBoundingClientRect().top - main.getBoundingClientRect().top + main.scrollTop;
  }
}

function openFunction(shown, loop, button) {
  const view = new View(shown);
  view.drawSource();
  view.drawBundles(0);
  if (loop) {
    if (loop.inner_loops) view.nestSections.get(loop).scrollIntoView();
    else view.revealAddress(loop.address);
    aside.scrollTop = (view.lines.get(formatPosition(loop))?.offsetTop ?? 0) - aside.clientHeight / 4;
  }
  nav.querySelector(".open")?.classList.remove("open");
  button.classList.add("open");
  clearHighlights();
}

function drawIndex() {
  let best = {weight: -1};
  const functions = listing.functions.toSorted((a, b) => hasProfile ? b.profile_cycles - a.profile_cycles : 0);
  for (const shown of functions)
    for (const loop of [null, ...shown.nests.filter(nest => nest.verdict), ...shown.loops.filter(loop => loop.innermost)]) {
      const item = loop ?? shown, button = addElement(nav, "button", loop && "loop");
      const [name, figures] = !loop ? [shown.name, `${shown.bundle_count} bundles`] :
        loop.inner_loops ? [`nest at ${formatShortPosition(loop)}`, `${loop.profile_cycles} cycles, bound ${loop.bound}`] :
        [`loop at ${formatShortPosition(loop)}, ${loop.version}`, `II ${roundValue(loop.cycles_per_trip)}, MII ${roundValue(loop.bound)}`];
      addElement(button, "span", "", name);
      addElement(button, "span", "", figures + (hasProfile ? `, ${formatShare(item.profile_cycles)}` : ""));
      shadeByCycles(button, item.profile_cycles, listing.profile_cycles);
      button.onclick = () => openFunction(shown, loop, button);
      // The page opens at the hottest loop, or without a profile at the one with most operations.
      const weight = loop?.innermost ? loop.profile_cycles ?? loop.ops : 0;
      if (weight > best.weight) best = {weight, button};
    }
  best.button?.click();
}

document.title = `${listing.input} - q7-bundles`;
addElement(header, "b", "", listing.input);
addElement(header, "span", "", `Vision Q7 bundles. Cycles are the timing model's${hasProfile ? `: ${listing.profile_cycles} in the profiled run` : ""}.`);
if (formatWaits(listing)) addElement(header, "span", "", ` ${formatWaits(listing)}.`);
drawIndex();
