// Callbacks that need no server, and the few events that Dash does not handle.
(() => {
  const dash = (window.dash_clientside = window.dash_clientside || {});
  const notice = (text) => dash.set_props("notice", { children: text });

  dash.lnclens = {
    keepInAddress() {
      const query = new URLSearchParams();
      const controls = dash.callback_context.inputs_list.flat();
      for (const { id, value } of controls) {
        if (value !== null && value !== undefined && value !== "") {
          query.set(id.setting || id.state, value);
        }
      }
      if (controls.length) {
        history.replaceState(history.state, "", `${location.pathname}?${query}`);
      }
      notice(null);
    },

    pageOpened() {
      dash.set_props("job-stopped", { hidden: true });
      notice(null);
      for (const link of document.querySelectorAll("header nav a")) {
        link.ariaCurrent = link.pathname === location.pathname ? "page" : null;
      }
      setTimeout(() => {
        const title = document.querySelector("main h1");
        document.title = title ? `${title.textContent} · lnclens` : "lnclens";
      }, 100);
    },

    pointClicked: (click) => [click.points[0].text, click.points[0].text],

    rowChosen: (rows) => (rows && rows.length ? String(rows[0].cluster) : dash.no_update),

    nodeTapped(node, lncrna, expanded) {
      if (dash.callback_context.triggered_id !== "network-graph") return "";
      if (!node || node.role === "query") return dash.no_update;
      const names = new Set(expanded ? expanded.split(",") : []);
      if (!names.delete(node.id)) names.add(node.id);
      return [...names].slice(-8).join(",");
    },

    edgeTapped: (edge) => `${edge.source} and ${edge.target}. ${edge.reason}.`,

    fileChosen: (contents, name) => ["", name],
  };

  document.addEventListener("click", ({ target }) => {
    const { choose, expand } = target.dataset;
    if (choose) dash.set_props({ page: "map", state: "gene" }, { data: choose });
    if (expand) dash.set_props("network-graph", { tapNodeData: { id: expand, at: Date.now() } });
  });

  // The upload component drops a file that is too large without a word.
  for (const kind of ["change", "drop"]) {
    const refuse = (event) => {
      const area = event.target.closest?.(".upload");
      const file = (event.dataTransfer || event.target).files?.[0];
      if (area && file) notice(file.size > area.dataset.largest ? area.dataset.refusal : null);
    };
    document.addEventListener(kind, refuse, true);
  }
})();
