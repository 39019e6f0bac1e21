// The size of each cell in the open slide show. Showing them all at once takes one layout,
// where going from slide to slide takes one for each.
async () => {
  const nodes = window.jupyterapp.shell.currentWidget.content.widgets.map((cell) => cell.node);
  const hidden = nodes.filter((node) => !node.matches(".jp-deck-mod-onscreen"));
  hidden.forEach((node) => node.classList.add("jp-deck-mod-onscreen"));
  await Promise.all([...document.querySelectorAll(".jp-Deck img")].map((image) => image.decode()));
  await document.fonts.ready;

  const sizes = nodes.map((node) => {
    const all = (selector) => [...node.querySelectorAll(selector)].filter((n) => n.offsetWidth > 1);
    const fontSizes = (selector) => all(selector).map((n) => parseFloat(getComputedStyle(n).fontSize));
    const box = node.getBoundingClientRect();
    const scrolling = all(".cm-scroller, .jp-RenderedHTMLCommon, .jp-OutputArea-output, pre");
    return {
      height: box.height,
      cut_off: Math.max(
        -box.left,
        box.right - innerWidth,
        ...scrolling.map((n) => n.scrollWidth - n.clientWidth),
      ),
      prose: fontSizes(".jp-MarkdownOutput :is(p, li)"),
      code: fontSizes(".cm-content, .jp-RenderedText pre"),
    };
  });
  hidden.forEach((node) => node.classList.remove("jp-deck-mod-onscreen"));
  return sizes;
}
