// The search boxes. They ask the server directly, which is several times quicker than a callback.
(() => {
  const answers = new WeakMap();
  const parts = (box) => [box.querySelector("input"), box.querySelector("[role=listbox]")];

  function ask(box) {
    const [input] = parts(box);
    const query = new URLSearchParams({ q: input.value, scope: box.dataset.scope });
    const answer = fetch(`${box.dataset.source}?${query}`)
      .then((response) => response.json())
      .catch(() => ({ options: [], failed: true }));
    answers.set(box, answer);
    // A slow answer to earlier text must not replace a newer one.
    answer.then((found) => answers.get(box) === answer && show(box, found));
    return answer;
  }

  function show(box, found) {
    const [input, list] = parts(box);
    const rows = found.options.map((option, place) => {
      const row = Object.assign(document.createElement("div"), { role: "option", id: `option-${place}` });
      row.append(option.label, Object.assign(document.createElement("small"), { textContent: option.detail }));
      row.onmousedown = () => choose(box, option);
      row.option = option;
      return row;
    });
    list.replaceChildren(...(rows.length ? rows : [found.failed ? "The server did not answer." : "Nothing matches."]));
    list.dataset.text = input.value;
    open(box, input.value.trim() !== "" && document.activeElement === input);
  }

  function open(box, isOpen) {
    const [input, list] = parts(box);
    list.hidden = !isOpen;
    Object.assign(input, { role: "combobox", ariaExpanded: String(isOpen) });
    if (!isOpen) list.replaceChildren();
  }

  function choose(box, { value, href }) {
    const target = JSON.parse(box.dataset.target);
    answers.delete(box);
    open(box, false);
    parts(box)[0].select();
    if (target && value) window.dash_clientside.set_props(target, { data: value });
    else window.dash_clientside.set_props("address", { href });
  }

  async function submit(box) {
    const text = parts(box)[0].value.trim();
    const found = await ask(box);
    if (found.exact) choose(box, found.options[0]);
    // An ambiguous name leaves its choices open; an unknown one opens a page that says why.
    else if (text && !found.failed && !found.options.length && box.dataset.scope !== "term") {
      choose(box, { href: found.otherwise + encodeURIComponent(text) });
    }
  }

  function press(box, event) {
    const [input, list] = parts(box);
    const rows = [...list.children];
    const current = rows.findIndex((row) => row.ariaSelected === "true");
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && rows.length) {
      event.preventDefault();
      const next = (Math.max(current, -(step > 0)) + step + rows.length) % rows.length;
      rows.forEach((row, place) => (row.ariaSelected = String(place === next)));
      input.setAttribute("aria-activedescendant", rows[next].id);
    } else if (event.key === "Enter") {
      if (current >= 0) choose(box, rows[current].option);
      else submit(box);
    } else if (event.key === "Escape") open(box, false);
  }

  const handlers = { input: ask, keydown: press, focusout: (box) => open(box, false) };
  for (const [kind, handle] of Object.entries(handlers)) {
    document.addEventListener(kind, (event) => {
      const box = event.target.closest?.(".search");
      if (box) handle(box, event);
    });
  }
})();
