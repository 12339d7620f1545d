// Adds the judge's verdicts and a graph of the prospects to replay.js, which follows this script.
// The address says which game is shown, as in ?game=2, and the page is loaded again for another.
const chosen = Math.min(Number(location.search.match(/^\?game=(\d+)$/)?.[1] ?? 0), games.length - 1);
const game = games[chosen];
{
  const viewer = document.getElementById("viewer"), graph = document.getElementById("graph");
  const COLOURS = ["#0072b2", "#009e73", "#332288", "#cc79a7", "#56b4e9", "#999933", "#3d3d3d", "#e69f00"];
  const [LEFT, RIGHT, TOP, BOTTOM] = [40, 10, 20, 8];
  const seats = [...new Set(game.moves.map((move) => move.seat))].sort();
  const here = () => slider.valueAsNumber;
  const firstMarked = (one, after) => one.moves.find((move) => move.mark && move.step > after);
  const open = (number, step) => location.assign(`?game=${number}#${step}-hands`);

  // After a game's last mark comes the first of the next game that has one, and so round.
  function nextMistake() {
    const later = firstMarked(game, here());
    if (later) return go(later.step);
    for (let ahead = 1; ahead <= games.length; ahead++) {
      const number = (chosen + ahead) % games.length, first = firstMarked(games[number], -1);
      if (first) return number === chosen ? go(first.step) : open(number, first.step);
    }
  }

  function shape(name, attributes, text = "") {
    const made = document.createElementNS(graph.namespaceURI, name);
    for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, value);
    return Object.assign(made, { textContent: text });
  }

  function drawGraph() {
    const { width, height } = graph.getBoundingClientRect();
    const values = game.moves.map((move) => move.prospects);
    const low = Math.floor(Math.min(0, ...values) / 10) * 10;
    const high = Math.max(low + 10, Math.ceil(Math.max(0, ...values) / 10) * 10);
    const x = (step) => LEFT + ((width - LEFT - RIGHT) * step) / last;
    const y = (value) => TOP + ((height - TOP - BOTTOM) * (high - value)) / (high - low);
    const levels = [low, high, ...(y(low) - y(0) > 14 && y(0) - y(high) > 14 ? [0] : [])];
    graph.replaceChildren(
      ...levels.flatMap((level) => [
        shape("path", { d: `M${LEFT} ${y(level)}H${width - RIGHT}`, stroke: "#dfe2e8" }),
        shape("text", { x: LEFT - 5, y: y(level) + 4, "text-anchor": "end" }, level.toLocaleString("en")),
      ]),
      shape("path", { d: `M${x(here())} 0V${height}`, stroke: "#5c6473", "stroke-dasharray": 3 }),
      ...seats.map((seat) => {
        const own = game.moves.filter((move) => move.seat === seat);
        const d = `M${own.map((move) => `${x(move.step)} ${y(move.prospects)}`).join("L")}h0`;
        return shape("path", { d, fill: "none", stroke: COLOURS[seat], "stroke-width": 2, "stroke-linecap": "round" });
      }),
      ...game.moves.filter((move) => move.mark).flatMap(({ step, prospects, mark, sign }) => [
        shape("circle", { cx: x(step), cy: y(prospects), r: 4, class: mark }),
        shape("text", { x: x(step), y: y(prospects) - 7, class: mark }, sign),
      ]),
    );
  }

  viewer.addEventListener("shown", () => {
    const verdicts = game.moves.filter((move) => move.step === here()).map((move) => {
      const line = Object.assign(document.createElement("li"), { textContent: move.told });
      return move.mark ? Object.assign(line, { className: move.mark }) : line;
    });
    document.getElementById("verdicts").replaceChildren(...verdicts);
    drawGraph();
  });
  addEventListener("resize", drawGraph);
  graph.onclick = (event) => {
    const { left, width } = graph.getBoundingClientRect();
    go(Math.round((last * (event.clientX - left - LEFT)) / (width - LEFT - RIGHT)));
  };
  for (const seat of seats) {
    const name = Object.assign(document.createElement("span"), { textContent: `— ${game.names[seat]}` });
    name.style.color = COLOURS[seat];
    document.getElementById("key").append(" ", name);
  }

  const button = document.getElementById("mistake"), list = document.getElementById("games");
  button.onclick = nextMistake;
  button.disabled = !games.some((one) => firstMarked(one, -1));
  document.addEventListener("keydown", (event) => {
    if (event.key.toLowerCase() === "m" && !(event.altKey || event.ctrlKey || event.metaKey)) nextMistake();
  });
  list.append(...games.map((one, number) => new Option(one.title, number, false, number === chosen)));
  list.onchange = () => open(list.value, 0);
  // The moves make little sense without the hands.
  if (!location.hash) history.replaceState(null, "", "#0-hands");
}
