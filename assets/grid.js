// A table cell that links to the address in another field of its row.
window.dashAgGridComponentFunctions = {
  Link({ value, data, address }) {
    const href = data[address];
    if (!href || !/^(\/|https?:\/\/)/.test(href)) return value;
    if (href.startsWith("/")) {
      return React.createElement(window.dash_core_components.Link, { href }, value);
    }
    return React.createElement("a", { href, target: "_blank", rel: "noreferrer", className: "outside" }, value);
  },
};

// The grid keeps the focus on its cells, so Enter follows the link in one.
document.addEventListener("keydown", ({ key, target }) => {
  if (key === "Enter" && target.matches(".ag-cell")) target.querySelector("a")?.click();
});
