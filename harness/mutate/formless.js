// Ties the controls to their sender for the length of a click or of Enter, so that
// they are checked and sent as before, and belong to no form whenever they are read.
for (const type of ["click", "keydown"]) {
  addEventListener(type, (event) => {
    const box = event.target.closest?.("[data-abtest-sender]");
    if (!box || (type === "keydown" && event.key !== "Enter")) return;
    const controls = [...box.querySelectorAll("input, select, textarea, button")].filter((control) => !control.hasAttribute("form"));
    for (const control of controls) control.setAttribute("form", box.dataset.abtestSender);
    setTimeout(() => controls.forEach((control) => control.removeAttribute("form")), 100);
  }, true);
}
