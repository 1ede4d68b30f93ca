import type { Engine } from "./engine";

export type Files = Record<string, string>;

/** The built-in packs' files, by id. */
export type Catalogue = Map<string, Files>;

export async function readCatalogue(engine: Engine): Promise<Catalogue> {
  const { built_in } = await engine.call("about", {});
  return new Map(
    await Promise.all(built_in.map(async (pack) => [pack, await engine.call("files", { pack })] as const)),
  );
}

/** The id of the effect that a file defines, if it is a script. */
export function effectIn(path: string): string | undefined {
  return /([^/]+)\.rhai$/.exec(path)?.[1];
}

/** Each gallery effect that has a worked example, as its pack and its id, sorted by id. */
export function galleryEffects(catalogue: Catalogue): [string, string][] {
  const packs = [...catalogue].filter(([pack]) => pack.startsWith("gallery"));
  const effects = packs.flatMap(([pack, files]) =>
    Object.keys(files).flatMap((path): [string, string][] => {
      const effect = effectIn(path);
      return effect && `tests/${effect}.yaml` in files ? [[pack, effect]] : [];
    }),
  );
  return effects.sort(([, one], [, other]) => one.localeCompare(other));
}
