import { galleryEffects, readCatalogue } from "./catalogue";
import { byId, choices, fill, h, messageOf } from "./dom";
import { Engine, latest } from "./engine";
import { Playground } from "./playground";
import { recall, remember } from "./storage";

const FIRST_PACK = "skirmish";

async function start(): Promise<void> {
  const engine = new Engine();
  const catalogue = await readCatalogue(engine);
  const playground = new Playground(engine, catalogue);

  const picker = byId<HTMLSelectElement>("pick");
  fill(
    picker,
    choices(
      "Packs",
      [...catalogue.keys()].map((pack) => [pack, pack]),
    ),
    choices(
      "Gallery effects",
      galleryEffects(catalogue).map(([pack, effect]) => [`${pack}/${effect}`, effect]),
    ),
  );
  picker.value = recall("last:").get("pick") ?? "";
  picker.value ||= FIRST_PACK;
  const pick = latest(async () => {
    remember("last:pick", picker.value);
    await playground.pick(picker.value);
  });
  picker.onchange = pick;
  await pick();

  byId("reset").onclick = () => {
    if (!confirm(`Discard all your edits to ${playground.workspace.pack}?`)) return;
    playground.workspace.reset();
    playground.reread();
  };
  byId("download").onclick = () => {
    const { workspace } = playground;
    const href = URL.createObjectURL(workspace.archive());
    h("a", { href, download: `${workspace.pack}.zip` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  };
  // Another tab edited a file; without this, the next key here would write the old text back.
  addEventListener("storage", ({ key }) => {
    if (key === null || key.includes(`:file:${playground.workspace.pack}/`)) playground.reread();
  });
}

start().catch((error) => {
  byId("notice").textContent = messageOf(error);
});
