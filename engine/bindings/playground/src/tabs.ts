import { byId } from "./dom";

const tabs = [...document.querySelectorAll<HTMLElement>("[role=tab]")];
const panelOf = (tab: HTMLElement) => tab.getAttribute("aria-controls") ?? "";

export function showTab(panel: string): void {
  for (const tab of tabs) {
    tab.ariaSelected = String(panelOf(tab) === panel);
    byId(panelOf(tab)).hidden = panelOf(tab) !== panel;
  }
}

for (const tab of tabs) tab.onclick = () => showTab(panelOf(tab));
showTab("battle");
